CANADA_GOVERNMENT_IDENTIFICATION_CARD_NUMBER: >-
  Each province numbers its own cards, and we know of no published format. `national-id-number`
  finds one after a keyword.
Datadog Nonce Session Token Scanner: Its format is not documented. The rule api-key finds a session token by its name.
