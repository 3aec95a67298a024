category: national-id
sets: [pii]
fragments:
  area: '00[1-9]|0[1-9]\d|[1-578]\d\d|6[0-57-9]\d|66[0-57-9]'
rules:
  - id: us-ssn
    name: US Social Security number
    description: With hyphens and an area that is issued it matches alone; any nine digits after a keyword.
    country: us
    sets: [hipaa]
    aliases: [US Social Security Number Scanner, PIIXqwUljp4BaqIHDBBLNn, USA_SSN, USA_SNN]
    forms:
      - {pattern: '\b{{area}}-(?:0[1-9]|[1-9]\d)-\d{4}\b', not_after: '\d[.-]', not_before: '-\w|\.\d'}
      - pattern: '\d{3}[ .\x{2011}\x{2013}-]?\d\d[ .\x{2011}\x{2013}-]?\d{4}'
        not_after: '\d[.-]?|\d[A-Fa-f]+'
        not_before: '[.-]?\d|[A-Fa-f]+\d'
        proximity: 40
        keywords: [ssn, ssns, social security, soc sec, 'ss#', seguro social]
    matches: ['applicant «536-72-4418».', 'SSN «536 72 4418»', '{"customerSsn":"«536724418»"}']
    ignores:
      'invoice 204518736 settled': nine digits without a keyword
      'part 000-12-3456': an area that is never issued
      'ref 12-536-72-4418-9': part of a longer number
