category: banking
sets: [pii]
fragments:
  # With no checksum, this is all that tells a number near a keyword from a duration or a size.
  measure: '\.\d| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
rules:
  - id: ar-cbu
    name: Argentina bank account number (CBU)
    description: 22 digits with two check digits.
    country: ar
    pattern: '\b\d{8} ?\d{14}\b'
    validator: ar.cbu
    keywords: [cbu, cvu, bank account, account number]
    matches: ['cbu «2856755085759864504016»']
    ignores: {'cbu 2859842840665183740472': fails the checksum, 'row 2856755085759864504016': no keyword}

  - id: au-bsb
    name: Australia bank state branch number
    description: Six digits.
    country: au
    pattern: '\b\d{3}[ -]?\d{3}\b'
    not_before: '{{measure}}'
    keywords: [bsb]
    matches: ['bsb «065-140»']
    ignores: {'row 065-140': no keyword}

  - id: br-bank-account
    name: Brazil bank account number
    description: Up to twelve digits and a check character.
    country: br
    aliases: [BRAZIL_BANK_ACCOUNT]
    pattern: '\b\d{4,12}-[\dX]\b'
    not_before: '{{measure}}'
    keywords: [conta corrente, conta bancária, bank account, account number]
    matches: ['conta corrente «531792-0»']
    ignores: {'row 531792-0': no keyword}

  - id: ca-transit-number
    name: Canada bank transit number
    description: A branch of five digits and an institution of three.
    country: ca
    pattern: '\b(?:\d{5}-\d{3}|0\d{8})\b'
    not_before: '{{measure}}'
    keywords: [transit number, numéro de transit]
    matches: ['transit number «32858-001»']
    ignores: {'row 32858-001': no keyword}

  - id: de-bank-account
    name: Germany bank account number
    description: Up to ten digits.
    country: de
    aliases: [GERMANY_BANK_ACCOUNT]
    pattern: '\b\d{6,10}\b'
    not_before: '{{measure}}'
    keywords: [kontonummer, konto nr, bankkonto, bank account, account number]
    matches: ['kontonummer «0621905053»']
    ignores: {'row 0621905053': no keyword}

  - id: es-bank-account
    name: Spain bank account number (CCC)
    description: Twenty digits with two check digits within.
    country: es
    aliases: [SPAIN_BANK_ACCOUNT]
    pattern: '\b\d{4}[ -]?\d{4}[ -]?\d\d[ -]?\d{10}\b'
    validator: es.ccc
    keywords: [código cuenta cliente, número de cuenta, cuenta bancaria, bank account, account number]
    matches: ['cuenta bancaria «2100 5205 51 4876845131»']
    ignores: {'cuenta bancaria 2100 4460 99 9624317768': fails the checksum, 'row 2100 5205 51 4876845131': no keyword}

  - id: fr-bank-account
    name: France bank account number (RIB)
    description: A bank, a branch, eleven characters and a key.
    country: fr
    aliases: [FRANCE_BANK_ACCOUNT]
    pattern: '\b\d{5} ?\d{5} ?[\dA-Z]{11} ?\d\d\b'
    not_before: '{{measure}}'
    keywords: [rib, compte bancaire, numéro de compte, bank account, account number]
    matches: ['rib «30004 80831 91784159699 40»']
    ignores: {'row 30004 80831 91784159699 40': no keyword}

  - id: gb-bank-account
    name: UK bank account number
    description: Eight digits, with or without the sort code before them.
    country: gb
    aliases: [UK_BANK_ACCOUNT]
    pattern: '\b(?:\d\d-\d\d-\d\d )?\d{8}\b'
    not_before: '{{measure}}'
    keywords: [bank account, account number, account no, sort code]
    matches: ['bank account «31495489»']
    ignores: {'row 31495489': no keyword}

  - id: gb-sort-code
    name: UK sort code
    description: Three pairs of digits.
    country: gb
    aliases: [UK_BANK_SORT_CODE]
    pattern: '\b\d\d[ -]?\d\d[ -]?\d\d\b'
    keywords: [sort code]
    matches: ['sort code «40-35-22»']
    ignores: {'row 40-35-22': no keyword}

  - id: in-ifsc
    name: India bank branch code (IFSC)
    description: Four letters, a zero and six characters.
    country: in
    pattern: '\b[A-Z]{4}0[A-Z\d]{6}\b'
    keywords: [ifsc]
    matches: ['ifsc «ABCD0702643»']
    ignores: {'row ABCD0702643': no keyword}

  - id: it-bank-account
    name: Italy bank account number
    description: A check letter, a bank, a branch and twelve characters.
    country: it
    aliases: [ITALY_BANK_ACCOUNT]
    pattern: '\b[A-Z] ?\d{5} ?\d{5} ?[\dA-Z]{12}\b'
    keywords: [conto corrente, numero di conto, bank account, account number]
    matches: ['conto corrente «X 05428 88234 790589698548»']
    ignores: {'row X 05428 88234 790589698548': no keyword}

  - id: jp-bank-account
    name: Japan bank account number
    description: Seven or eight digits.
    country: jp
    aliases: [JAPAN_BANK_ACCOUNT]
    pattern: '\b\d{7,8}\b'
    not_before: '{{measure}}'
    keywords: [口座番号, 普通預金, 当座預金, bank account, account number]
    matches: ['口座番号 «3091359»']
    ignores: {'row 3091359': no keyword}

  - id: mx-clabe
    name: Mexico bank account number (CLABE)
    description: Eighteen digits, the last a check.
    country: mx
    aliases: [MEXICO_CLABE_NUMBER]
    pattern: '\b\d{3} ?\d{3} ?\d{11} ?\d\b'
    validator: mx.clabe
    keywords: [clabe]
    matches: ['clabe «002175819236449562»']
    ignores: {'clabe 002569037067883142': fails the checksum, 'row 002175819236449562': no keyword}

  - id: nl-bank-account
    name: Netherlands bank account number
    description: Nine or ten digits, from before the IBAN.
    country: nl
    aliases: [NETHERLANDS_BANK_ACCOUNT]
    pattern: '\b(?:\d{9,10}|\d\d\.\d\d\.\d\d\.\d{3})\b'
    not_before: '{{measure}}'
    keywords: [rekeningnummer, bankrekening, bank account, account number]
    matches: ['rekeningnummer «445571988»']
    ignores: {'row 445571988': no keyword}

  - id: nz-bank-account
    name: New Zealand bank account number
    description: A bank, a branch, seven digits and a suffix.
    country: nz
    pattern: '\b\d\d[ -]\d{4}[ -]\d{7}[ -]\d{2,3}\b'
    not_before: '{{measure}}'
    keywords: [bank account, account number]
    matches: ['bank account «01-0290-3344058-00»']
    ignores: {'row 01-0290-3344058-00': no keyword}
