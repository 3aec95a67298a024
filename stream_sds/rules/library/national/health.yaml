category: health
sets: [pii]
fragments:
  # With no checksum, this is all that tells a number near a keyword from a duration or a size.
  measure: '\.\d| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
rules:
  - id: au-medicare
    name: Australia Medicare number
    description: Ten or eleven digits, the ninth a check.
    country: au
    aliases: [AUSTRALIA_MEDICARE_NUMBER]
    pattern: '\b[2-6]\d{3} ?\d{5} ?\d(?:[ /-]?\d)?\b'
    validator: au.medicare
    keywords: [medicare]
    matches: ['medicare «2652 82973 1»']
    ignores: {'medicare 2044 41905 1': fails the checksum, 'row 2652 82973 1': no keyword}

  - id: ca-health-number
    name: Canada personal health number
    description: Nine or ten digits with Ontario's version letters, or Quebec's four letters and eight digits.
    country: ca
    aliases: [CANADA_PERSONAL_HEALTH_NUMBER]
    pattern: '\b(?:\d{4}[ -]?\d{3}[ -]?\d{2,3}(?:[ -]?[A-Z]{2})?|\d{5}-\d{4}|[A-Z]{4} ?\d{4} ?\d{4})\b'
    not_before: '{{measure}}'
    keywords: [health card, personal health number, phn, ohip, ramq, assurance maladie]
    matches: ['health card «9715 064 789»']
    ignores: {'row 9715 064 789': no keyword}

  - id: ch-health-insurance
    name: Switzerland health insurance card number
    description: Twenty digits from 80756.
    country: ch
    aliases: [SWITZERLAND_HEALTH_INSURANCE_NUMBER]
    pattern: '\b807\.?56(?:\.?\d){15}\b'
    keywords: [versichertenkarte, krankenversicherung, assurance maladie, health insurance]
    matches: ['versichertenkarte «80756686711328342265»']
    ignores: {'row 80756686711328342265': no keyword}

  - id: de-health-insurance
    name: Germany health insurance number
    description: A letter and nine digits.
    country: de
    pattern: '\b[A-Z]\d{9}\b'
    keywords: [krankenversichertennummer, versichertennummer, kvnr, health insurance]
    matches: ['krankenversichertennummer «A496884264»']
    ignores: {'row A496884264': no keyword}

  - id: fi-health-insurance
    name: Finland European health insurance card number
    description: Twenty digits from 80246.
    country: fi
    aliases: [FINLAND_HEALTH_INSURANCE_NUMBER]
    pattern: '\b80246\d{5}[ -]?\d{10}\b'
    not_before: '{{measure}}'
    keywords: [ehic, sairaanhoitokortti, health insurance]
    matches: ['ehic «80246802463292734172»']
    ignores: {'row 80246802463292734172': no keyword}

  - id: gb-nhs
    name: UK NHS number
    description: Ten digits, the last a check.
    country: gb
    aliases: [UK National Health Service Number Scanner, UK_NATIONAL_HEALTH_SERVICE_NUMBER]
    pattern: '\b\d{3}[ -]?\d{3}[ -]?\d{4}\b'
    validator: gb.nhs
    keywords: [nhs, national health service]
    matches: ['nhs «999 003 8228»']
    ignores: {'nhs 999 100 4917': fails the checksum, 'row 999 003 8228': no keyword}

  - id: no-health-insurance
    name: Norway European health insurance card number
    description: Twenty digits from 80578.
    country: no
    aliases: [NORWAY_HEALTH_INSURANCE_NUMBER]
    pattern: '\b80578\d{15}\b'
    not_before: '{{measure}}'
    keywords: [helsetrygdkort, ehic, health insurance]
    matches: ['helsetrygdkort «80578223014886916997»']
    ignores: {'row 80578223014886916997': no keyword}

  - id: nz-nhi
    name: New Zealand National Health Index number
    description: Three letters, then four digits or two digits and two letters.
    country: nz
    aliases: [NEW_ZEALAND_NATIONAL_HEALTH_INDEX_NUMBER]
    pattern: '\b[A-HJ-NP-Z]{3}\d\d(?:\d\d|[A-HJ-NP-Z]{2})\b'
    keywords: [nhi, national health index]
    matches: ['nhi «ZAC8010»']
    ignores: {'row ZAC8010': no keyword}

  - id: us-cpt-code
    name: US procedure code (CPT)
    description: Five digits, or four and F, T or U.
    country: us
    aliases: [USA_CPT_CODE]
    pattern: '\b\d{4}[\dFTU]\b'
    not_before: '{{measure}}'
    keywords: [cpt code, procedure code, procedural terminology]
    matches: ['cpt code «99205»']
    ignores: {'row 99205': no keyword}

  - id: us-dea
    name: US DEA registration number
    description: Two letters and seven digits, the last a check.
    country: us
    sets: [hipaa]
    aliases: [US DEA Number Scanner, USA_DEA_NUMBER]
    pattern: '\b[A-Z][A-Z9]\d{7}\b'
    validator: us.dea
    keywords: [dea, drug enforcement]
    matches: ['dea «BZ1567203»']
    ignores: {'dea BT2228546': fails the checksum, 'row BZ1567203': no keyword}

  - id: us-drug-code
    name: US National Drug Code
    description: A labeler, a product and a package.
    country: us
    aliases: [USA_NATIONAL_DRUG_CODE]
    pattern: '\b(?:\d{4,5}-\d{3,4}-\d\d?|\d{11})\b'
    not_before: '{{measure}}'
    keywords: [ndc, national drug code]
    matches: ['ndc «01477-7664-36»']
    ignores: {'row 01477-7664-36': no keyword}

  - id: us-hcpcs-code
    name: US procedure code (HCPCS)
    description: A letter and four digits.
    country: us
    aliases: [USA_HCPCS_CODE]
    pattern: '\b[A-V]\d{4}\b'
    not_before: '{{measure}}'
    keywords: [hcpcs, procedure code]
    matches: ['hcpcs «J2831»']
    ignores: {'row J2831': no keyword}

  - id: us-hicn
    name: US Health Insurance Claim Number
    description: A Social Security number with a suffix, or a railroad prefix and digits.
    country: us
    sets: [hipaa]
    aliases: [USA_HEALTH_INSURANCE_CLAIM_NUMBER]
    pattern: '\b(?:\d{3}-?\d\d-?\d{4}-?[A-Z][A-Z\d]?|[A-Z]{1,3}\d{6}(?:\d{3})?)\b'
    not_before: '{{measure}}'
    keywords: [hicn, hic number, medicare, health insurance claim]
    matches: ['hicn «536524745A»']
    ignores: {'row 536524745A': no keyword}

  - id: us-medicare-id
    name: US Medicare Beneficiary Identifier
    description: Eleven letters and digits in fixed places.
    country: us
    sets: [hipaa]
    aliases: [USA_MEDICARE_BENEFICIARY_IDENTIFIER]
    pattern: '\b[1-9][AC-HJKMNP-RT-Y][AC-HJKMNP-RT-Y\d]\d-?[AC-HJKMNP-RT-Y][AC-HJKMNP-RT-Y\d]\d-?[AC-HJKMNP-RT-Y]{2}\d\d\b'
    keywords: [mbi, medicare]
    matches: ['mbi «1EG8-TE4-MK77»']
    ignores: {'row 1EG8-TE4-MK77': no keyword}

  - id: us-npi
    name: US National Provider Identifier
    description: Ten digits that pass Luhn behind the prefix 80840.
    country: us
    sets: [hipaa]
    aliases: [US National Provider Identifier Number Scanner, USA_NATIONAL_PROVIDER_IDENTIFIER]
    pattern: '\b(?:80840)?[12]\d{9}\b'
    validator: us.npi
    keywords: [npi, national provider]
    matches: ['npi «1290347784»']
    ignores: {'npi 1208787794': fails the checksum, 'row 1290347784': no keyword}
