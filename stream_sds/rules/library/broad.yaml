# Rules that would match most ordinary logs, and so are never in `default`.
category: broad
fragments:
  month: '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}'
rules:
  - id: url
    name: HTTP or HTTPS URL
    description: Any web address.
    default: false
    sets: [hipaa]
    aliases: [HTTP(S) URL Scanner, aLQt_DX_T8S1MaWS82eoNQ]
    precedence: catchall
    pattern: '(?i)\bhttps?://[^\s"''<>]*[^\s"''<>.,;:!?)\]}]'
    matches: ['see «https://example.com/chart?id=7».']
    ignores: {'GET /chart?id=7': a path alone}

  - id: date
    name: Date
    description: Any calendar date written in digits, or with an English month.
    default: false
    aliases: [DATE]
    precedence: catchall
    pattern: '\b(?:19|20)\d\d[-/.](?:0[1-9]|1[0-2])[-/.][0-3]\d'
    not_before: '\d'
    forms:
      - pattern: '\b[0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d\b'
      - pattern: '\b(?:[0-3]?\d {{month}}|{{month}} [0-3]?\d,?) (?:19|20)\d\d\b'
    matches: ['on «2024-01-15», «15.01.2024» and «January 15, 2024»']
    ignores: {'part 2024-13-15': no such month}
