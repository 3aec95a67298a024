category: national-id
sets: [pii]
fragments:
  # With no checksum, this is all that tells a number near a keyword from a duration or a size.
  measure: '\.\d| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
rules:
  - id: at-social-insurance
    name: Austria social insurance number
    description: A serial, a check digit and the date of birth.
    country: at
    aliases: [AUSTRIA_SSN]
    pattern: '\b\d{4} ?\d{6}\b'
    validator: at.vnr
    keywords: [svnr, sozialversicherungsnummer, versicherungsnummer, ssn, national id]
    matches: ['svnr «1123 170485»']
    ignores: {'svnr 1200 170485': fails the checksum, 'row 1123 170485': no keyword}

  - id: ba-jmbg
    name: Bosnia unique master citizen number
    description: The date of birth, a region of this country, a serial and a check digit.
    country: ba
    aliases: [BOSNIA_UNIQUE_MASTER_CITIZEN_NUMBER]
    pattern: '\b[0-3]\d[01]\d{4}1\d\d{4}\b'
    validator: si.emso
    keywords: [jmbg, јмбг, matični broj, national id]
    matches: ['jmbg «1704985178578»']
    ignores: {'jmbg 1704985178165': fails the checksum, 'row 1704985178578': no keyword}

  - id: be-national-number
    name: Belgium national register number
    description: The date of birth, a serial and two check digits; also the tax number.
    country: be
    aliases: [BELGIUM_NATIONAL_IDENTIFICATION_NUMBER, BELGIUM_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d\d\.?\d\d\.?\d\d[ -]?\d{3}[.-]?\d\d\b'
    validator: be.ssn
    keywords:
      [rijksregisternummer, registre national, numéro national, niss, insz, national number, tax id,
       national id]
    forms:
      - {pattern: '\b\d\d\.\d\d\.\d\d-\d{3}\.\d\d\b', validator: be.ssn, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['rijksregisternummer «85.04.17-370.60»', 'seen «85.04.17-215.21» today']
    ignores: {'rijksregisternummer 85.04.17-989.04': fails the checksum}

  - id: bg-egn
    name: Bulgaria uniform civil number (EGN)
    description: The date of birth, a serial and a check digit.
    country: bg
    aliases: [BULGARIA_UNIFORM_CIVIL_NUMBER]
    pattern: '\b\d{10}\b'
    validator: bg.egn
    keywords: [егн, egn, единен граждански номер, national id]
    matches: ['егн «8504176515»']
    ignores: {'егн 8504171118': fails the checksum, 'row 8504176515': no keyword}

  - id: ch-ahv
    name: Switzerland social insurance number (AHV)
    description: 756, nine digits and a check digit.
    country: ch
    aliases: [SWITZERLAND_AHV]
    pattern: '\b756\.?\d{4}\.?\d{4}\.?\d\d\b'
    validator: ch.ssn
    keywords: [ahv, avs, sozialversicherungsnummer, national id]
    forms:
      - {pattern: '\b756\.\d{4}\.\d{4}\.\d\d\b', validator: ch.ssn, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['ahv «756.7019.8667.11»', 'seen «756.0823.1510.04» today']
    ignores: {'ahv 756.6611.0708.37': fails the checksum}

  - id: cy-identity-card
    name: Cyprus identity card number
    description: Six to ten digits.
    country: cy
    aliases: [CYPRUS_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{6,10}\b'
    not_before: '{{measure}}'
    keywords: [αριθμός ταυτότητας, ταυτότητα, kimlik kartı, identity card, national id]
    matches: ['αριθμός ταυτότητας «0030201486»']
    ignores: {'row 0030201486': no keyword}

  - id: cz-birth-number
    name: Czechia birth number
    description: The date of birth and a serial, divisible by 11.
    country: cz
    aliases: [CZECHIA_PERSONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{6}/?\d{3,4}\b'
    validator: cz.rc
    keywords: [rodné číslo, rodne cislo, birth number, national id]
    matches: ['rodné číslo «850417/6043»']
    ignores: {'rodné číslo 850417/5441': fails the checksum, 'row 850417/6043': no keyword}

  - id: de-identity-card
    name: Germany identity card number
    description: Nine letters and digits, with or without the check digit.
    country: de
    aliases: [GERMANY_PERSONAL_IDENTIFICATION_NUMBER]
    pattern: '\b[L-Y][CFGHJ-NPRTV-Z\d]{8}\d?\b'
    keywords: [personalausweis, personalausweisnummer, ausweisnummer, identity card, national id]
    matches: ['personalausweis «L01X00T42»']
    ignores: {'row L01X00T42': no keyword}

  - id: de-social-insurance
    name: Germany social insurance number
    description: An area, the date of birth, an initial, a serial and a check digit.
    country: de
    pattern: '\b\d\d ?\d{6} ?[A-Z] ?\d\d ?\d\b'
    validator: de.svnr
    keywords:
      [sozialversicherungsnummer, rentenversicherungsnummer, versicherungsnummer, svnr, rvnr, national id]
    matches: ['sozialversicherungsnummer «65 170485 M 214»']
    ignores: {'sozialversicherungsnummer 65 170485 M 717': fails the checksum, 'row 65 170485 M 214': no keyword}

  - id: dk-cpr
    name: Denmark personal number (CPR)
    description: The date of birth and four digits; also the tax number.
    country: dk
    aliases: [DENMARK_PERSONAL_IDENTIFICATION_NUMBER, DENMARK_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b[0-3]\d[01]\d{3}-?\d{4}\b'
    validator: dk.cpr
    keywords: [cpr, personnummer, tax id, national id]
    matches: ['cpr «070485-1555»']
    ignores: {'cpr 370485-1693': never issued, 'row 070485-1555': no keyword}

  - id: ee-personal-code
    name: Estonia personal code
    description: Sex and century, the date of birth, a serial and a check digit.
    country: ee
    aliases: [ESTONIA_PERSONAL_IDENTIFICATION_CODE]
    pattern: '\b[1-6]\d{10}\b'
    validator: ee.ik
    keywords: [isikukood, personal code, national id]
    matches: ['isikukood «38504174456»']
    ignores: {'isikukood 38504171547': fails the checksum, 'row 38504174456': no keyword}

  - id: es-dni
    name: Spain identity number (DNI)
    description: Eight digits and a check letter.
    country: es
    aliases: [SPAIN_DNI]
    pattern: '\b\d\d\.?\d{3}\.?\d{3}-?[A-Za-z]\b'
    validator: es.dni
    keywords: [dni, nif, documento nacional, national id]
    matches: ['dni «67678687Z»']
    ignores: {'dni 27153155S': fails the checksum, 'row 67678687Z': no keyword}

  - id: es-nie
    name: Spain foreigner number (NIE)
    description: X, Y or Z, seven digits and a check letter.
    country: es
    aliases: [SPAIN_NIE]
    pattern: '\b[XYZ]-?\d{7}-?[A-Z]\b'
    validator: es.nie
    keywords: [nie, nif, número de extranjero, national id]
    forms:
      - {pattern: '\b[XYZ]\d{7}[A-Z]\b', validator: es.nie, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['nie «X5889488Q»', 'seen «X2835328A» today']
    ignores: {'nie X9188803X': fails the checksum}

  - id: es-social-security
    name: Spain social security number
    description: A province, eight digits and two check digits.
    country: es
    aliases: [SPAIN_SSN]
    pattern: '\b\d\d[ /-]?\d{8}[ /-]?\d\d\b'
    validator: es.nuss
    keywords: [nuss, nss, naf, seguridad social, ssn, national id]
    matches: ['nuss «28/18398084/34»']
    ignores: {'nuss 28/12201596/89': fails the checksum, 'row 28/18398084/34': no keyword}

  - id: fi-hetu
    name: Finland personal identity code
    description: The date of birth, a century sign, a serial and a check character.
    country: fi
    aliases: [FINLAND_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b[0-3]\d[01]\d{3}[-+A-FU-Y]\d{3}[\dA-Y]\b'
    validator: fi.hetu
    keywords: [hetu, henkilötunnus, personbeteckning, national id]
    matches: ['hetu «170485-149X»']
    ignores: {'hetu 170485-118W': fails the checksum, 'row 170485-149X': no keyword}

  - id: fr-identity-card
    name: France identity card number
    description: Twelve characters, or nine on cards since 2021.
    country: fr
    aliases: [FRANCE_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b(?:\d{4}[A-Z\d]{3}\d{5}|[A-Z\d]{2}\d[A-Z\d]{6})\b'
    not_before: '{{measure}}'
    keywords: ['carte d''identité', carte nationale, numéro cni, identity card, national id]
    matches: ['carte d''identité «150475338127»']
    ignores: {'row 150475338127': no keyword}

  - id: fr-nir
    name: France social security number (NIR)
    description: Sex, birth, place, a serial and two check digits.
    country: fr
    aliases:
      [France Social Security Number Scanner (INSEE/NIR), FRANCE_INSEE_CODE, FRANCE_HEALTH_INSURANCE_NUMBER]
    pattern: '\b[1-478] ?\d\d ?\d\d ?\d[\dAB] ?\d{3} ?\d{3} ?\d\d\b'
    validator: fr.nir
    keywords:
      [nir, insee, sécurité sociale, securite sociale, sécu, carte vitale, social security, health insurance,
       national id]
    forms:
      - {pattern: '\b[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d\b', validator: fr.nir, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['nir «2 85 04 75 120 287 72»', 'seen «2 85 04 75 077 073 24» today']
    ignores: {'nir 2 85 04 75 624 421 70': fails the checksum}

  - id: gb-electoral-roll
    name: UK electoral roll number
    description: A polling district's letters and up to four digits.
    country: gb
    aliases: [UK_ELECTORAL_ROLL_NUMBER]
    pattern: '\b[A-Z]{2,3}\d?[ /-]?\d{1,4}\b'
    keywords: [electoral roll, electoral number, elector number, electoral register]
    matches: ['electoral roll «ABC9964»']
    ignores: {'row ABC9964': no keyword}

  - id: gb-nino
    name: UK National Insurance number
    description: Two letters, six digits and a letter from A to D.
    country: gb
    aliases: [UK National Insurance Number Scanner, UK_NATIONAL_INSURANCE_NUMBER]
    pattern: '\b[A-Za-z]{2} ?\d\d ?\d\d ?\d\d(?: ?[A-Da-d])?\b'
    validator: gb.nino
    keywords: [national insurance, nino, ni number, ni no, national id]
    forms:
      - {pattern: '\b(?:[A-Z]{2} \d\d \d\d \d\d [A-D]|[A-Z][G-Z]\d{6}[A-D]|[G-Z][A-F]\d{6}[A-D])\b', validator: gb.nino, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['national insurance «OJ 37 73 20 C»', 'seen «NN 19 75 50 C» today']
    ignores: {'national insurance CI 75 46 07 C': never issued}

  - id: gr-amka
    name: Greece social security number (AMKA)
    description: The date of birth, a serial and a check digit.
    country: gr
    aliases: [GREECE_SSN]
    pattern: '\b\d{11}\b'
    validator: gr.amka
    keywords: [amka, αμκα, ssn, national id]
    matches: ['amka «17048574028»']
    ignores: {'amka 17048519345': fails the checksum, 'row 17048574028': no keyword}

  - id: hr-identity-card
    name: Croatia identity card number
    description: Nine digits.
    country: hr
    aliases: [CROATIA_IDENTITY_NUMBER]
    pattern: '\b\d{9}\b'
    not_before: '{{measure}}'
    keywords: [osobna iskaznica, osobne iskaznice, identity card, national id]
    matches: ['osobna iskaznica «114220985»']
    ignores: {'row 114220985': no keyword}

  - id: hr-oib
    name: Croatia personal identification number (OIB)
    description: Eleven digits, the last a check.
    country: hr
    aliases: [CROATIA_PERSONAL_IDENTIFICATION_NUMBER]
    pattern: '\b(?:HR)?\d{11}\b'
    validator: hr.oib
    keywords: [oib, osobni identifikacijski broj, tax id, national id]
    matches: ['oib «55060509261»']
    ignores: {'oib 17628997527': fails the checksum, 'row 55060509261': no keyword}

  - id: hu-taj
    name: Hungary social security number (TAJ)
    description: Nine digits, the last a check.
    country: hu
    aliases: [HUNGARY_SSN]
    pattern: '\b\d{3}[ -]?\d{3}[ -]?\d{3}\b'
    validator: hu.taj
    keywords: [taj, társadalombiztosítási, ssn, national id]
    matches: ['taj «317 506 884»']
    ignores: {'taj 379 401 297': fails the checksum, 'row 317 506 884': no keyword}

  - id: ie-pps
    name: Ireland personal public service number
    description: Seven digits and one or two letters; also the tax number.
    country: ie
    aliases: [IRELAND_PERSONAL_PUBLIC_SERVICE_NUMBER, IRELAND_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d{7}[A-W][ABHTWX]?\b'
    validator: ie.pps
    keywords: [pps, ppsn, personal public service, tax id, national id]
    matches: ['pps «1846605N»']
    ignores: {'pps 4716761B': fails the checksum, 'row 1846605N': no keyword}

  - id: is-kennitala
    name: Iceland identity number (kennitala)
    description: The date of birth, a serial, a check digit and the century.
    country: is
    aliases: [ICELAND_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{6}-?\d{4}\b'
    validator: is.kennitala
    keywords: [kennitala, national id]
    matches: ['kennitala «170485-4329»']
    ignores: {'kennitala 170485-3839': fails the checksum, 'row 170485-4329': no keyword}

  - id: it-fiscal-code
    name: Italy fiscal code
    description: Sixteen characters from name, birth and place, the last a check.
    country: it
    aliases: [ITALY_FISCAL_CODE]
    pattern: '\b[A-Za-z]{6}[\dL-V]{2}[A-Za-z][\dL-V]{2}[A-Za-z][\dL-V]{3}[A-Za-z]\b'
    validator: it.codicefiscale
    keywords: [codice fiscale, fiscal code, tax id, national id]
    forms:
      - {pattern: '\b[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]\b', validator: it.codicefiscale, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['codice fiscale «RSSMRA85D17H501X»', 'seen «RSSMRA85D17H500Y» today']
    ignores: {'codice fiscale RSSMRA85D17H508T': fails the checksum}

  - id: li-identity-card
    name: Liechtenstein identity card number
    description: ID and eight digits.
    country: li
    aliases: [LIECHTENSTEIN_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\bID\d{8}\b'
    not_before: '{{measure}}'
    keywords: [identitätskarte, identity card, national id]
    matches: ['identitätskarte «ID80931968»']
    ignores: {'row ID80931968': no keyword}

  - id: lt-personal-code
    name: Lithuania personal code
    description: Sex and century, the date of birth, a serial and a check digit; also the tax number.
    country: lt
    aliases: [LITHUANIA_PERSONAL_IDENTIFICATION_NUMBER, LITHUANIA_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b[1-6]\d{10}\b'
    validator: lt.asmens
    keywords: [asmens kodas, personal code, tax id, national id]
    matches: ['asmens kodas «38504178978»']
    ignores: {'asmens kodas 38504175303': fails the checksum, 'row 38504178978': no keyword}

  - id: lu-matricule
    name: Luxembourg national number
    description: The date of birth, a serial and two check digits; also the tax number.
    country: lu
    aliases: [LUXEMBOURG_NATIONAL_INDIVIDUAL_NUMBER, LUXEMBOURG_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b(?:19|20)\d\d ?\d\d ?\d\d ?\d{3} ?\d\d\b'
    validator: lu.matricule
    keywords: [matricule, identification nationale, tax id, national id]
    matches: ['matricule «1985041799975»']
    ignores: {'matricule 1985041720824': fails the checksum, 'row 1985041799975': no keyword}

  - id: lv-personal-code
    name: Latvia personal code
    description: The date of birth, or 32 and four digits, then five digits.
    country: lv
    aliases: [LATVIA_PERSONAL_IDENTIFICATION_NUMBER]
    pattern: '\b[0-3]\d{5}-?\d{5}\b'
    not_before: '{{measure}}'
    keywords: [personas kods, personal code, national id]
    matches: ['personas kods «170485-14372»']
    ignores: {'row 170485-14372': no keyword}

  - id: me-jmbg
    name: Montenegro unique master citizen number
    description: The date of birth, a region of this country, a serial and a check digit.
    country: me
    aliases: [MONTENEGRO_UNIQUE_MASTER_CITIZEN_NUMBER]
    pattern: '\b[0-3]\d[01]\d{4}2\d\d{4}\b'
    validator: si.emso
    keywords: [jmbg, јмбг, matični broj, national id]
    matches: ['jmbg «1704985211184»']
    ignores: {'jmbg 1704985211784': fails the checksum, 'row 1704985211184': no keyword}

  - id: mk-embg
    name: North Macedonia unique master citizen number
    description: The date of birth, a region of this country, a serial and a check digit.
    country: mk
    aliases: [MACEDONIA_UNIQUE_MASTER_CITIZEN_NUMBER]
    pattern: '\b[0-3]\d[01]\d{4}4\d\d{4}\b'
    validator: si.emso
    keywords: [embg, ембг, матичен број, national id]
    matches: ['embg «1704985452890»']
    ignores: {'embg 1704985458984': fails the checksum, 'row 1704985452890': no keyword}

  - id: mt-identity-card
    name: Malta identity card number
    description: Up to seven digits and a letter for the register.
    country: mt
    aliases: [MALTA_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{5,7}[ABGHLMPZ]\b'
    not_before: '{{measure}}'
    keywords: [karta tal-identità, identity card, id card, national id]
    matches: ['karta tal-identità «0943922M»']
    ignores: {'row 0943922M': no keyword}

  - id: nl-bsn
    name: Netherlands citizen service number (BSN)
    description: Nine digits that pass the eleven test; also the tax number.
    country: nl
    aliases: [NETHERLANDS_CITIZEN_SERVICE_NUMBER, NETHERLANDS_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b(?:\d{4}\.?\d\d\.?\d{2,3}|\d{3}[ .-]\d{3}[ .-]\d{3})\b'
    validator: nl.bsn
    keywords: [bsn, burgerservicenummer, sofinummer, citizen service number, tax id, national id]
    matches: ['bsn «062909587»']
    ignores: {'bsn 704588162': fails the checksum, 'row 062909587': no keyword}

  - id: no-birth-number
    name: Norway birth number
    description: The date of birth, a serial and two check digits.
    country: no
    aliases: [NORWAY_BIRTH_NUMBER, NORWAY_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{6} ?\d{5}\b'
    validator: no.fodselsnummer
    keywords: [fødselsnummer, fodselsnummer, personnummer, fnr, birth number, national id]
    matches: ['fødselsnummer «170485 43103»']
    ignores: {'fødselsnummer 170485 61881': fails the checksum, 'row 170485 43103': no keyword}

  - id: pl-identity-card
    name: Poland identity card number
    description: Three letters and six digits, the first a check.
    country: pl
    aliases: [POLAND_IDENTIFICATION_NUMBER]
    pattern: '\b[A-Z]{3} ?\d{6}\b'
    validator: pl.idcard
    keywords: [dowód osobisty, dowodu osobistego, numer dowodu, identity card, national id]
    matches: ['dowód osobisty «ASP964138»']
    ignores: {'dowód osobisty AQK401395': fails the checksum, 'row ASP964138': no keyword}

  - id: pl-pesel
    name: Poland personal number (PESEL)
    description: The date of birth, a serial and a check digit.
    country: pl
    aliases: [POLAND_SSN]
    pattern: '\b\d{11}\b'
    validator: pl.pesel
    keywords: [pesel, ssn, national id]
    matches: ['pesel «85041737425»']
    ignores: {'pesel 85041784531': fails the checksum, 'row 85041737425': no keyword}

  - id: pt-citizen-card
    name: Portugal citizen card number
    description: The civil number, a version and two check digits.
    country: pt
    aliases: [PORTUGAL_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{8} ?\d ?[A-Z\d]{2}\d\b'
    validator: pt.cc
    keywords: [cartão de cidadão, cartao de cidadao, citizen card, national id]
    matches: ['cartão de cidadão «97656659 6 ZZ8»']
    ignores: {'cartão de cidadão 53690384 8 ZZ4': fails the checksum, 'row 97656659 6 ZZ8': no keyword}

  - id: ro-cnp
    name: Romania personal numeric code (CNP)
    description: Sex and century, the date of birth, a county, a serial and a check digit.
    country: ro
    aliases: [ROMANIA_NUMERICAL_PERSONAL_CODE]
    pattern: '\b[1-9]\d{12}\b'
    validator: ro.cnp
    keywords: [cnp, cod numeric personal, national id]
    matches: ['cnp «2850417405071»']
    ignores: {'cnp 2850417408434': fails the checksum, 'row 2850417405071': no keyword}

  - id: rs-jmbg
    name: Serbia unique master citizen number
    description: The date of birth, a region of this country, a serial and a check digit.
    country: rs
    aliases: [SERBIA_UNIQUE_MASTER_CITIZEN_NUMBER, VOJVODINA_UNIQUE_MASTER_CITIZEN_NUMBER]
    pattern: '\b[0-3]\d[01]\d{4}[78]\d\d{4}\b'
    validator: si.emso
    keywords: [jmbg, јмбг, matični broj, national id]
    matches: ['jmbg «1704985710911»']
    ignores: {'jmbg 1704985718425': fails the checksum, 'row 1704985710911': no keyword}

  - id: ru-snils
    name: Russia insurance account number (SNILS)
    description: Nine digits and two check digits, which are not checked.
    country: ru
    pattern: '\b\d{3}-?\d{3}-?\d{3}[ -]?\d\d\b'
    not_before: '{{measure}}'
    keywords: [снилс, snils, national id]
    matches: ['снилс «183-833-419 12»']
    ignores: {'row 183-833-419 12': no keyword}

  - id: se-personal-number
    name: Sweden personal or coordination number
    description: The date of birth, a serial and a Luhn digit; also the tax number.
    country: se
    aliases: [SWEDEN_PERSONAL_IDENTIFICATION_NUMBER, SWEDEN_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b(?:19|20)?\d{6}[-+]?\d{4}\b'
    validator: se.personnummer
    keywords: &se-personal-number [personnummer, samordningsnummer, personnr, personal identity number, tax id, national id]
    forms:
      - {pattern: '\b(?:19|20)?\d{4}[6-9]\d[-+]?\d{4}\b', validator: se.samordningsnummer, keywords: *se-personal-number}
    matches: ['personnummer «850417-7166»', 'personnummer «850477-1885»']
    ignores: {'row 850417-7166': no keyword}

  - id: si-emso
    name: Slovenia unique master citizen number
    description: The date of birth, a region of this country, a serial and a check digit.
    country: si
    aliases: [SLOVENIA_UNIQUE_MASTER_CITIZEN_NUMBER]
    pattern: '\b[0-3]\d[01]\d{4}5\d\d{4}\b'
    validator: si.emso
    keywords: [emšo, emso, national id]
    matches: ['emšo «1704985500186»']
    ignores: {'emšo 1704985506404': fails the checksum, 'row 1704985500186': no keyword}

  - id: sk-birth-number
    name: Slovakia birth number
    description: The date of birth and a serial, divisible by 11.
    country: sk
    aliases: [SLOVAKIA_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{6}/?\d{3,4}\b'
    validator: sk.rc
    keywords: [rodné číslo, rodne cislo, birth number, national id]
    matches: ['rodné číslo «855417/6081»']
    ignores: {'rodné číslo 855417/8132': fails the checksum, 'row 855417/6081': no keyword}

  - id: tr-identity-number
    name: Turkey identity number (T.C. Kimlik)
    description: Eleven digits, the last two a check.
    country: tr
    aliases: [TURKEY_NATIONAL_IDENTIFICATION_NUMBER]
    pattern: '\b[1-9]\d{10}\b'
    validator: tr.tckimlik
    keywords: [kimlik, tckn, national id]
    matches: ['kimlik «23440723926»']
    ignores: {'kimlik 71328082244': fails the checksum, 'row 23440723926': no keyword}

  - id: xk-jmbg
    name: Kosovo unique master citizen number
    description: The date of birth, a region of this country, a serial and a check digit.
    country: xk
    aliases: [KOSOVO_UNIQUE_MASTER_CITIZEN_NUMBER]
    pattern: '\b[0-3]\d[01]\d{4}9\d\d{4}\b'
    validator: si.emso
    keywords: [jmbg, јмбг, matični broj, national id]
    matches: ['jmbg «1704985910384»']
    ignores: {'jmbg 1704985912337': fails the checksum, 'row 1704985910384': no keyword}
