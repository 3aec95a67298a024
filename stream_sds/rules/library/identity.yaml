# These come before the rules under national/, so that after an English keyword, which says
# nothing of the country, the marker names none.
category: national-id
sets: [pii]
fragments:
  area: '00[1-9]|0[1-9]\d|[1-578]\d\d|6[0-57-9]\d|66[0-57-9]'
  # In the pattern, this makes a match stop short of a date or time that follows it.
  number_ends: '\z|[^A-Za-z0-9:.-]|[:.-](?:\W|\z)|\.[A-Za-z]'
  document: '\b(?P<sds_match>(?:[A-Z]{1,2} |[A-Z]{1,6}-?|[a-z]{1,2})?\d(?:[./ +-]?\d|[A-Z]){5,19}(?:-[A-Z0-9])?)\b{{number_ends}}'
  within_number: '\w[.:/-]'
  continued: '[:-]\w| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
  holds_digits: '(?s).*\d.*\d.*'
rules:
  - id: us-ssn
    name: US Social Security number
    description: With hyphens and an area that is issued it matches alone; any nine digits after a keyword.
    country: us
    sets: [hipaa]
    aliases: [US Social Security Number Scanner, PIIXqwUljp4BaqIHDBBLNn, USA_SSN, USA_SNN]
    forms:
      - {pattern: '{{area}}-(?:0[1-9]|[1-9]\d)-\d{4}\b', not_after: '[A-Za-z0-9]|\d[.-]', not_before: '-\w|\.\d'}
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

  - id: national-id-number
    name: National id number
    description: Any country's identity or social security number, after an English keyword.
    category: national-id
    sets: [hipaa]
    pattern: '{{document}}'
    validator: identifier
    not_after: '{{within_number}}'
    not_before: '{{continued}}'
    keywords:
      [national id, national identity, national identification, identity card, identity number, id card number,
       government id, ssn, social security]
    forms:
      - fields: [ssn, social security number, national id, national id number]
        pattern: '{{holds_digits}}'
    matches: ['national id «85.04.17-123.45»', '{"nationalId":"«ab 12»"}']
    ignores: {'national id checked 2024-01-15': a date}

  - id: tax-id-number
    name: Tax number
    description: Any country's tax number, after an English keyword.
    category: tax-id
    sets: [hipaa]
    pattern: '{{document}}'
    validator: identifier
    not_after: '{{within_number}}'
    not_before: '{{continued}}'
    keywords:
      [tax id, tax number, tax identification, taxpayer id, taxpayer number, vat number, vat id]
    forms:
      - fields: [tax id, tax number]
        pattern: '{{holds_digits}}'
    matches: ['tax id «12-3456789»']
    ignores: {'tax amount 1234567': not an id}

  - id: passport-number
    name: Passport number
    description: Any country's passport number, after the word passport.
    category: passport
    sets: [hipaa]
    aliases: [Passport Scanner]
    pattern: '{{document}}'
    validator: identifier
    not_after: '{{within_number}}'
    not_before: '{{continued}}'
    keywords:
      [passport, passports]
    forms:
      - fields: [passport number, passport no]
        pattern: '{{holds_digits}}'
    matches: ['passport no. «X1234567»', '{"passportNumber":"«C01X00T47»"}']
    ignores: {'passport expires 2031-04-17': a date, 'passport.authenticate took 1234567 us': a measure}

  - id: driving-licence-number
    name: Driving licence number
    description: Any country's driving licence number, after an English keyword.
    category: driving-licence
    sets: [hipaa]
    pattern: '{{document}}'
    validator: identifier
    not_after: '{{within_number}}'
    not_before: '{{continued}}'
    keywords:
      [driving licence, driving license, driver licence, driver license, drivers licence, drivers license,
       driver's licence, driver's license, driver’s licence, driver’s license, dl number]
    forms:
      - fields: [driver license number, drivers license number, driving licence number]
        pattern: '{{holds_digits}}'
    matches: ['drivers license «D123-4567-8901»']
    ignores: {'license 1234567': may be a product's}

  - id: passport-mrz
    name: Machine-readable zone of a passport
    description: Either line of 44 characters, as ICAO 9303 lays them out.
    category: passport
    sets: [hipaa]
    forms:
      - pattern: '\bP[A-Z<][A-Z][A-Z<]{2}[A-Z]+(?:<[A-Z]+)*<<[A-Z][A-Z<]{5,36}'
      - pattern: '\b[A-Z0-9][A-Z0-9<]{8}\d[A-Z][A-Z<]{2}\d{7}[MF<]\d{7}[A-Z0-9<]{15}\d'
    matches:
      - 'read «P<UTOMARSH<<ODILE<<<<<<<<<<<<<<<<<<<<<<<<<<<» ok'
      - 'read «L898902C36UTO7408122F1204159ZE184226B<<<<<10» ok'
    ignores: {'P<A<<B': too short}
