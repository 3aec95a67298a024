CANADA_GOVERNMENT_IDENTIFICATION_CARD_NUMBER: >-
  Each province numbers its own cards, and we know of no published format. `national-id-number`
  finds one after a keyword.
