category: national-id
sets: [pii]
fragments:
  # With no checksum, this is all that tells a number near a keyword from a duration or a size.
  measure: '\.\d| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
rules:
  - id: ae-emirates-id
    name: United Arab Emirates identity number
    description: 784, a year, seven digits and a check digit.
    country: ae
    aliases: [UNITED_ARAB_EMIRATES_PERSONAL_NUMBER]
    pattern: '\b784-?\d{4}-?\d{7}-?\d\b'
    validator: luhn
    keywords: [emirates id, eid, رقم الهوية, national id]
    forms:
      - {pattern: '\b784-\d{4}-\d{7}-\d\b', validator: luhn, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['emirates id «784-1985-8912899-4»', 'seen «784-1985-0526855-1» today']
    ignores: {'emirates id 784-1985-2929497-3': fails the checksum}

  - id: ar-dni
    name: Argentina identity number (DNI)
    description: Seven or eight digits.
    country: ar
    pattern: '\b\d\d?\.?\d{3}\.?\d{3}\b'
    not_before: '{{measure}}'
    keywords: [dni, documento nacional, national id]
    matches: ['dni «24.305.232»']
    ignores: {'row 24.305.232': no keyword}

  - id: br-cpf
    name: Brazil natural person number (CPF)
    description: Eleven digits, the last two a check.
    country: br
    aliases: [BRAZIL_NATURAL_PERSON_REGISTRY_NUMBER]
    pattern: '\b\d{3}\.?\d{3}\.?\d{3}-?\d\d\b'
    validator: br.cpf
    keywords: [cpf, cadastro de pessoa, tax id, national id]
    forms:
      - {pattern: '\b\d{3}\.\d{3}\.\d{3}-\d\d\b', validator: br.cpf, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['cpf «712.565.065-16»', 'seen «498.104.871-85» today']
    ignores: {'cpf 300.752.457-83': fails the checksum}

  - id: br-rg
    name: Brazil identity card number (RG)
    description: Seven or eight digits and a check character, which each state computes differently.
    country: br
    not_after: '\w[./-]'  # Azure's resource groups are named rg-something
    aliases: [BRAZIL_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d\d?\.?\d{3}\.?\d{3}-?[\dX]\b'
    not_before: '{{measure}}'
    keywords: [rg, registro geral, identidade, national id]
    matches: ['rg «07.059.499-9»']
    ignores: {'row 07.059.499-9': no keyword}

  - id: ca-permanent-resident
    name: Canada permanent resident card number
    description: Two letters and seven or ten digits, or the client identifier of eight or ten.
    country: ca
    aliases: [CANADA_PERMANENT_RESIDENCE_NUMBER]
    pattern: '\b(?:[A-Z]{2}\d{7}(?:\d{3})?|(?:\d\d-)?\d{4}-\d{4})\b'
    not_before: '{{measure}}'
    keywords: [permanent resident, pr card, résident permanent, uci]
    matches: ['permanent resident «RA1651783»']
    ignores: {'row RA1651783': no keyword}

  - id: ca-sin
    name: Canada social insurance number
    description: Nine digits that pass Luhn.
    country: ca
    aliases: [Canadian Social Insurance Number Scanner, CANADA_SOCIAL_INSURANCE_NUMBER]
    pattern: '\b\d{3}[ -]?\d{3}[ -]?\d{3}\b'
    validator: luhn
    keywords: [sin, social insurance, assurance sociale, national id]
    matches: ['sin «144 136 785»']
    ignores: {'sin 191 974 033': fails the checksum, 'row 144 136 785': no keyword}

  - id: cl-rut
    name: Chile national number (RUN, RUT)
    description: Seven or eight digits and a check character.
    country: cl
    aliases: [CHILE_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d\d?\.?\d{3}\.?\d{3}-?[\dKk]\b'
    validator: cl.rut
    keywords: [rut, rol único, cédula, tax id, national id]
    forms:
      - {pattern: '\b\d\d?\.\d{3}\.\d{3}-[\dKk]\b', validator: cl.rut, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['rut «13.687.526-4»', 'seen «10.934.583-0» today']
    ignores: {'rut 12.816.971-4': fails the checksum}

  - id: cn-resident-id
    name: China resident identity number
    description: A region, the date of birth, a serial and a check character.
    country: cn
    aliases: [Chinese Identity Card Number Scanner, CHINA_IDENTIFICATION]
    pattern: '\b[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]\b'
    validator: iso7064-11-2
    keywords: [身份证, 身份證, 公民身份号码, id card, identity card, national id]
    forms:
      - {pattern: '\b(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5])[0-4]\d{3}(?:19[2-9]|20[0-3])\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]\b', validator: iso7064-11-2, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['身份证 «110105198504172615»', 'seen «110105198504178435» today']
    ignores: {'身份证 110105198504175310': fails the checksum}

  - id: cn-travel-permit-hk-mo
    name: China mainland travel permit for Hong Kong and Macau
    description: H or M and eight or ten digits.
    country: cn
    aliases: [CHINA_MAINLAND_TRAVEL_PERMIT_ID_HONG_KONG_MACAU]
    pattern: '\b[HM]\d{8}(?:\d\d)?\b'
    not_before: '{{measure}}'
    keywords: [回乡证, 回鄉證, 通行证, 通行證, travel permit, home return permit]
    matches: ['回乡证 «H23230629»']
    ignores: {'row H23230629': no keyword}

  - id: cn-travel-permit-tw
    name: China mainland travel permit for Taiwan
    description: Eight digits, or ten on older permits.
    country: cn
    aliases: [CHINA_MAINLAND_TRAVEL_PERMIT_ID_TAIWAN]
    pattern: '\b\d{8}(?:\d\d)?\b'
    not_before: '{{measure}}'
    keywords: [台胞证, 台胞證, 通行证, 通行證, travel permit]
    matches: ['台胞证 «04697437»']
    ignores: {'row 04697437': no keyword}

  - id: co-cedula
    name: Colombia citizen number (cédula, NUIP)
    description: Seven to ten digits.
    country: co
    aliases: [COLOMBIA_PERSONAL_IDENTIFICATION_NUMBER]
    pattern: '\b(?:\d{7,10}|(?:\d\.\d{3}|\d{1,3})\.\d{3}\.\d{3})\b'
    not_before: '{{measure}}'
    keywords: [cédula, cedula, nuip, national id]
    matches: ['cédula «1.011.613.059»']
    ignores: {'row 1.011.613.059': no keyword}

  - id: do-cedula
    name: Dominican Republic identity number (cédula)
    description: Eleven digits that pass Luhn.
    country: do
    pattern: '\b\d{3}-?\d{7}-?\d\b'
    validator: do.cedula
    keywords: [cédula, cedula, national id]
    matches: ['cédula «001-8367706-1»']
    ignores: {'cédula 001-8371150-9': fails the checksum, 'row 001-8367706-1': no keyword}

  - id: ec-cedula
    name: Ecuador identity number (cédula)
    description: A province, seven digits and a check digit.
    country: ec
    pattern: '\b\d{9}-?\d\b'
    validator: ec.ci
    keywords: [cédula, cedula, national id]
    matches: ['cédula «171475299-3»']
    ignores: {'cédula 171344464-9': fails the checksum, 'row 171475299-3': no keyword}

  - id: hk-identity-card
    name: Hong Kong identity card number
    description: One or two letters, six digits and a check character.
    country: hk
    aliases: [HONG_KONG_IDENTITY_CARD]
    pattern: '\b[A-Z]{1,2}\d{6}(?:[\dA]\b|\([\dA]\))'
    validator: hk.hkid
    keywords: [hkid, 身份證, identity card, national id]
    forms:
      - {pattern: '\b[A-Z]{1,2}\d{6}(?:\([\dA]\))', validator: hk.hkid, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['hkid «J088627(8)»', 'seen «W057991(5)» today']
    ignores: {'hkid X746771(8)': fails the checksum}

  - id: id-nik
    name: Indonesia population number (NIK)
    description: A district, the date of birth and a serial.
    country: id
    aliases: [INDONESIA_IDENTITY_CARD_NUMBER]
    pattern: '\b\d{16}\b'
    validator: id.nik
    keywords: [nik, ktp, nomor induk kependudukan, national id]
    matches: ['nik «3171010704856593»']
    ignores: {'nik 3171013704857869': never issued, 'row 3171010704856593': no keyword}

  - id: il-identity-number
    name: Israel identity number
    description: Nine digits that pass Luhn.
    country: il
    aliases: [ISRAEL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{8}-?\d\b'
    validator: il.idnr
    keywords: [teudat zehut, תעודת זהות, מספר זהות, ת.ז, identity number, national id]
    matches: ['teudat zehut «037934783»']
    ignores: {'teudat zehut 716602167': fails the checksum, 'row 037934783': no keyword}

  - id: in-aadhaar
    name: India Aadhaar number
    description: Twelve digits with a Verhoeff check digit.
    country: in
    aliases: [INDIA_AADHAAR_NUMBER]
    pattern: '\b[2-9]\d{3}[ -]?\d{4}[ -]?\d{4}\b'
    validator: in.aadhaar
    keywords: [aadhaar, aadhar, adhaar, uidai, 'आधार', national id]
    forms:
      - {pattern: '\b[2-9]\d{3} \d{4} \d{4}\b', validator: in.aadhaar, not_after: '\d[ ./-]', not_before: '[ ./-]\d'}
    matches: ['aadhaar «9643 4510 3320»', 'seen «2551 8384 5882» today']
    ignores: {'aadhaar 3805 6050 3065': fails the checksum}

  - id: in-voter-id
    name: India voter card number (EPIC)
    description: Three letters and seven digits.
    country: in
    pattern: '\b[A-Z]{3}\d{7}\b'
    keywords: [voter id, voter card, epic number, epic no]
    matches: ['voter id «VLI1985527»']
    ignores: {'row VLI1985527': no keyword}

  - id: jp-my-number
    name: Japan individual number (My Number)
    description: Twelve digits, the last a check.
    country: jp
    aliases: [JAPAN_MY_NUMBER]
    pattern: '\b\d{4}[ -]?\d{4}[ -]?\d{4}\b'
    validator: jp.in
    keywords: [マイナンバー, 個人番号, my number, individual number, national id]
    matches: ['マイナンバー «8631 0855 6895»']
    ignores: {'マイナンバー 3755 3267 6336': fails the checksum, 'row 8631 0855 6895': no keyword}

  - id: kr-foreigner-number
    name: Korea foreigner registration number
    description: The date of birth and seven digits from 5 to 8.
    country: kr
    aliases: [KOREA_RESIDENCE_REGISTRATION_NUMBER_FOR_FOREIGNERS]
    pattern: '\b\d\d[01]\d[0-3]\d-?[5-8]\d{6}\b'
    not_before: '{{measure}}'
    keywords: [외국인등록번호, alien registration, foreigner registration, resident registration, national id]
    matches: ['외국인등록번호 «850417-5563264»']
    ignores: {'row 850417-5563264': no keyword}

  - id: kr-resident-number
    name: Korea resident registration number
    description: The date of birth and seven digits from 1 to 4; new numbers have no checksum.
    country: kr
    aliases: [KOREA_RESIDENCE_REGISTRATION_NUMBER_FOR_CITIZENS]
    pattern: '\b\d\d[01]\d[0-3]\d-?[1-4]\d{6}\b'
    not_before: '{{measure}}'
    keywords: [주민등록번호, 주민번호, rrn, resident registration, national id]
    matches: ['주민등록번호 «850417-1805413»']
    ignores: {'row 850417-1805413': no keyword}

  - id: lk-nic
    name: Sri Lanka identity card number
    description: Nine digits and V or X, or twelve digits from the year of birth.
    country: lk
    aliases: [SRI_LANKA_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b(?:\d{9}[VXvx]|(?:19|20)\d{10})\b'
    not_before: '{{measure}}'
    keywords: [nic number, nic no, identity card, national id]
    matches: ['nic number «851070757V»']
    ignores: {'row 851070757V': no keyword}

  - id: mo-identity-card
    name: Macau resident identity card number
    description: Seven digits from 1, 5 or 7 and a check digit.
    country: mo
    aliases: [MACAU_RESIDENT_IDENTITY_CARD]
    pattern: '\b[157]\d{6}(?:\d\b|\(\d\))'
    not_before: '{{measure}}'
    keywords: [身份證, bilhete de identidade, identity card, national id]
    matches: ['身份證 «1964844(4)»']
    ignores: {'row 1964844(4)': no keyword}

  - id: mx-curp
    name: Mexico population registry code (CURP)
    description: Eighteen characters from name, birth and state, the last a check.
    country: mx
    aliases: [MEXICO_UNIQUE_POPULATION_REGISTRY_CODE]
    pattern: '\b[A-Z]{4}\d{6}[HMX][A-Z]{5}[A-Z\d]\d\b'
    validator: mx.curp
    keywords: [curp, registro de población, national id]
    forms:
      - {pattern: '\b[A-Z]{4}\d{6}[HMX][A-Z]{5}[A-Z\d]\d\b', validator: mx.curp, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['curp «GOMR850417HDFRRL09»', 'seen «GOMR850417HDFRRL09» today']
    ignores: {'curp GOMR850417HDFRRL06': fails the checksum}

  - id: my-mykad
    name: Malaysia identity card number (MyKad)
    description: The date of birth, a place and four digits.
    country: my
    aliases: [MALAYSIA_MYKAD_NUMBER]
    pattern: '\b\d{6}-?\d\d-?\d{4}\b'
    validator: my.nric
    keywords: [mykad, nric, kad pengenalan, ic number, ic no, national id]
    matches: ['mykad «850417-53-3294»']
    ignores: {'mykad 850417-19-4722': never issued, 'row 850417-53-3294': no keyword}

  - id: pe-dni
    name: Peru identity number (DNI)
    description: Eight digits and an optional check character.
    country: pe
    pattern: '\b\d{8}(?:-[\dA-K])?\b'
    not_before: '{{measure}}'
    keywords: [dni, documento nacional, national id]
    matches: ['dni «48335717»']
    ignores: {'row 48335717': no keyword}

  - id: pk-cnic
    name: Pakistan identity card number (CNIC)
    description: Thirteen digits from a province.
    country: pk
    pattern: '\b\d{5}-?\d{7}-?\d\b'
    validator: pk.cnic
    keywords: [cnic, شناختی کارڈ, national id]
    matches: ['cnic «17775-2463280-2»']
    ignores: {'cnic 06550-1150363-5': never issued, 'row 17775-2463280-2': no keyword}

  - id: sg-nric
    name: Singapore identity number (NRIC, FIN)
    description: A series letter, seven digits and a check letter.
    country: sg
    aliases: [SINGAPORE_NATIONAL_REGISTRY_IDENTIFICATION_NUMBER]
    pattern: '\b[STFGM]\d{7}[A-Z]\b'
    validator: sg.nric
    keywords: [nric, fin number, identity card, national id]
    forms:
      - {pattern: '\b[STGM]\d{7}[A-Z]\b', validator: sg.nric, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['nric «S5176382C»', 'seen «S9256118F» today']
    ignores: {'nric S9147696X': fails the checksum}

  - id: th-personal-number
    name: Thailand personal number
    description: Thirteen digits, the last a check.
    country: th
    aliases: [THAILAND_PERSONAL_IDENTIFICATION_NUMBER]
    pattern: '\b[1-8][ -]?\d{4}[ -]?\d{5}[ -]?\d\d[ -]?\d\b'
    validator: th.pin
    keywords: ['เลขประจำตัวประชาชน', 'บัตรประชาชน', thai id, citizen id, national id]
    forms:
      - {pattern: '\b[1-8]-\d{4}-\d{5}-\d\d-\d\b', validator: th.pin, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['เลขประจำตัวประชาชน «1-6322-80362-34-4»', 'seen «1-7725-46748-91-4» today']
    ignores: {'เลขประจำตัวประชาชน 1-5858-09769-79-6': fails the checksum}

  - id: tw-identity-card
    name: Taiwan identity card number
    description: An area's letter, sex, seven digits and a check digit.
    country: tw
    aliases: [TAIWAN_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b[A-Z][1289]\d{8}\b'
    validator: tw.id
    keywords: [身分證, 身份證, identity card, national id]
    matches: ['身分證 «A104361149»']
    ignores: {'身分證 A163055945': fails the checksum, 'row A104361149': no keyword}

  - id: uy-cedula
    name: Uruguay identity number (cédula)
    description: Seven digits and a check digit, which is not checked.
    country: uy
    pattern: '\b\d\.?\d{3}\.?\d{3}-\d\b'
    not_before: '{{measure}}'
    keywords: [cédula, cedula, national id]
    matches: ['cédula «4.862.027-6»']
    ignores: {'row 4.862.027-6': no keyword}

  - id: ve-cedula
    name: Venezuela identity number (cédula)
    description: V or E and six to eight digits.
    country: ve
    aliases: [VENEZUELA_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b[VE]-?\d{1,2}\.?\d{3}\.?\d{2,3}\b'
    not_before: '{{measure}}'
    keywords: [cédula, cedula, national id]
    matches: ['cédula «V-16986585»']
    ignores: {'row V-16986585': no keyword}

  - id: za-identity-number
    name: South Africa identity number
    description: The date of birth, six digits and a Luhn digit.
    country: za
    aliases: [SOUTH_AFRICA_PERSONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{6} ?\d{4} ?\d\d ?\d\b'
    validator: za.idnr
    keywords: [identity number, id number, identiteitsnommer, national id]
    matches: ['identity number «8504179884088»']
    ignores: {'identity number 8504175503085': fails the checksum, 'row 8504179884088': no keyword}
