category: tax-id
sets: [pii]
fragments:
  # With no checksum, this is all that tells a number near a keyword from a duration or a size.
  measure: '\.\d| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
rules:
  - id: ar-cuit
    name: Argentina tax number (CUIT, CUIL)
    description: A type, eight digits and a check digit.
    country: ar
    aliases: [ARGENTINA_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b[235]\d-?\d{8}-?\d\b'
    validator: ar.cuit
    keywords: [cuit, cuil, tax id]
    matches: ['cuit «20-81903157-7»']
    ignores: {'cuit 20-81897905-8': fails the checksum, 'row 20-81903157-7': no keyword}

  - id: at-tax-number
    name: Austria tax number
    description: An office, six digits and a check digit.
    country: at
    aliases: [AUSTRIA_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d\d[ -]?\d{3}/?\d{4}\b'
    validator: at.tin
    keywords: [steuernummer, abgabenkontonummer, tax id]
    matches: ['steuernummer «46-932/8587»']
    ignores: {'steuernummer 46-058/9573': fails the checksum, 'row 46-932/8587': no keyword}

  - id: au-abn
    name: Australia business number
    description: Eleven digits, the first two a check.
    country: au
    aliases: [AUSTRALIA_BUSINESS_NUMBER]
    pattern: '\b\d\d ?\d{3} ?\d{3} ?\d{3}\b'
    validator: au.abn
    keywords: [abn, business number, tax id]
    matches: ['abn «71 637 654 743»']
    ignores: {'abn 11 963 730 075': fails the checksum, 'row 71 637 654 743': no keyword}

  - id: au-acn
    name: Australia company number
    description: Nine digits, the last a check.
    country: au
    aliases: [AUSTRALIA_COMPANY_NUMBER]
    pattern: '\b\d{3} ?\d{3} ?\d{3}\b'
    validator: au.acn
    keywords: [acn, company number, tax id]
    matches: ['acn «014 208 158»']
    ignores: {'acn 460 332 517': fails the checksum, 'row 014 208 158': no keyword}

  - id: au-tfn
    name: Australia tax file number
    description: Eight or nine digits with a checksum.
    country: au
    aliases: [AUSTRALIA_TAX_FILE_NUMBER]
    pattern: '\b\d{3}[ -]?\d{3}[ -]?\d{2,3}\b'
    validator: au.tfn
    keywords: [tfn, tax file number, tax id]
    matches: ['tfn «795 265 925»']
    ignores: {'tfn 182 369 147': fails the checksum, 'row 795 265 925': no keyword}

  - id: br-cnpj
    name: Brazil legal entity number (CNPJ)
    description: Twelve characters and two check digits.
    country: br
    aliases: [BRAZIL_NATIONAL_REGISTRY_OF_LEGAL_ENTITIES_NUMBER]
    pattern: '\b[\dA-Z]{2}\.?[\dA-Z]{3}\.?[\dA-Z]{3}/?[\dA-Z]{4}-?\d\d\b'
    validator: br.cnpj
    keywords: [cnpj, tax id]
    forms:
      - {pattern: '\b\d\d\.\d{3}\.\d{3}/\d{4}-\d\d\b', validator: br.cnpj, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['cnpj «05.929.057/0001-93»', 'seen «27.306.127/0001-90» today']
    ignores: {'cnpj 55.065.408/0001-21': fails the checksum}

  - id: ca-business-number
    name: Canada business number
    description: Nine digits that pass Luhn, and an optional account.
    country: ca
    pattern: '\b\d{5} ?\d{4}(?: ?R[CMPT] ?\d{4})?\b'
    validator: ca.bn
    keywords: [business number, 'numéro d''entreprise', tax id]
    matches: ['business number «483296141RT0001»']
    ignores: {'business number 820067027RT0001': fails the checksum, 'row 483296141RT0001': no keyword}

  - id: cn-social-credit-code
    name: China unified social credit code
    description: Eighteen characters, the last a check.
    country: cn
    pattern: '\b\d{8}[\dA-Z]{10}\b'
    validator: cn.uscc
    keywords: [统一社会信用代码, 纳税人识别号, uscc, tax id]
    matches: ['统一社会信用代码 «91110105MA6261839B»']
    ignores: {'统一社会信用代码 91110105MA5024099X': fails the checksum, 'row 91110105MA6261839B': no keyword}

  - id: co-nit
    name: Colombia tax number (NIT)
    description: Eight to ten digits and a check digit.
    country: co
    aliases: [COLOMBIA_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b(?:\d\.?)?\d{2,3}\.?\d{3}\.?\d{3}-?\d\b'
    validator: co.nit
    keywords: [nit, identificación tributaria, tax id]
    matches: ['nit «915.920.194-7»']
    ignores: {'nit 938.343.655-2': fails the checksum, 'row 915.920.194-7': no keyword}

  - id: cy-tax-number
    name: Cyprus tax identification code
    description: Eight digits and a check letter.
    country: cy
    aliases: [CYPRUS_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d{8}[A-Z]\b'
    validator: cy.vat
    keywords: [αφτ, φορολογική ταυτότητα, tax identification, tax id]
    matches: ['αφτ «08406945E»']
    ignores: {'αφτ 03866863C': fails the checksum, 'row 08406945E': no keyword}

  - id: de-tax-id
    name: Germany tax identification number
    description: Eleven digits, the last a check.
    country: de
    aliases: [GERMANY_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d\d ?\d{3} ?\d{3} ?\d{3}\b'
    validator: de.idnr
    keywords: [steuer id, steueridentifikationsnummer, identifikationsnummer, idnr, tax id]
    matches: ['steuer id «53 186 494 406»']
    ignores: {'steuer id 82 110 223 163': fails the checksum, 'row 53 186 494 406': no keyword}

  - id: de-tax-number
    name: Germany tax number (Steuernummer)
    description: 10 to 13 digits in a state's layout.
    country: de
    pattern: '\b(?:\d{2,3}/\d{3,4}/\d{4,5}|\d{10,13})\b'
    validator: de.stnr
    keywords: [steuernummer, stnr, tax id]
    matches: ['steuernummer «186/953/90985»']
    ignores: {'row 186/953/90985': no keyword}

  - id: es-nif
    name: Spain tax number (NIF)
    description: A person's or company's nine characters, the last a check.
    country: es
    aliases: [SPAIN_NIF, SPAIN_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b[A-Z\d]-?\d{7}-?[A-Z\d]\b'
    validator: es.nif
    keywords: [nif, cif, identificación fiscal, tax id]
    matches: ['nif «B42551705»']
    ignores: {'nif B88581961': fails the checksum, 'row B42551705': no keyword}

  - id: fr-tax-number
    name: France tax number
    description: Thirteen digits, the last three a check.
    country: fr
    aliases: [FRANCE_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b[0-3]\d ?\d\d ?\d{3} ?\d{3} ?\d{3}\b'
    validator: fr.nif
    keywords: [numéro fiscal, numero fiscal, nif, spi, tax id]
    matches: ['numéro fiscal «11 84 354 239 341»']
    ignores: {'numéro fiscal 17 00 849 149 304': fails the checksum, 'row 11 84 354 239 341': no keyword}

  - id: gb-utr
    name: UK unique taxpayer reference
    description: Ten digits, the first a check.
    country: gb
    aliases: [UK_UNIQUE_TAXPAYER_REFERENCE_NUMBER]
    pattern: '\b\d{5} ?\d{5}\b'
    validator: gb.utr
    keywords: [utr, taxpayer reference, tax id]
    matches: ['utr «42034 70164»']
    ignores: {'utr 30725 38993': fails the checksum, 'row 42034 70164': no keyword}

  - id: gr-afm
    name: Greece tax number (AFM)
    description: Nine digits, the last a check.
    country: gr
    aliases: [GREECE_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d{9}\b'
    validator: gr.vat
    keywords: [αφμ, afm, tax id]
    matches: ['αφμ «914296609»']
    ignores: {'αφμ 306941605': fails the checksum, 'row 914296609': no keyword}

  - id: hu-tax-id
    name: Hungary tax identification number
    description: 8, eight digits and a check digit.
    country: hu
    aliases: [HUNGARY_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b8\d{9}\b'
    validator: hu.tin
    keywords: [adóazonosító, adoazonosito, tax id]
    matches: ['adóazonosító «8181228057»']
    ignores: {'adóazonosító 8012371835': fails the checksum, 'row 8181228057': no keyword}

  - id: id-npwp
    name: Indonesia tax number (NPWP)
    description: Fifteen digits with a Luhn digit within.
    country: id
    pattern: '\b\d\d\.?\d{3}\.?\d{3}\.?\d-?\d{3}\.?\d{3}\b'
    validator: id.npwp
    keywords: [npwp, tax id]
    matches: ['npwp «02.051.367.7-365.000»']
    ignores: {'npwp 08.706.655.0-424.000': fails the checksum, 'row 02.051.367.7-365.000': no keyword}

  - id: in-gstin
    name: India goods and services tax number
    description: A state, a PAN, two characters and a check character.
    country: in
    pattern: '\b\d\d[A-Z]{5}\d{4}[A-Z][A-Z\d]Z[A-Z\d]\b'
    validator: in.gstin
    keywords: [gstin, gst, tax id]
    forms:
      - {pattern: '\b\d\d[A-Z]{5}\d{4}[A-Z][A-Z\d]Z[A-Z\d]\b', validator: in.gstin, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['gstin «27AAPFU4358T1ZX»', 'seen «27AAPFU2551I1ZS» today']
    ignores: {'gstin 27AAPFU9177G1ZM': fails the checksum}

  - id: in-pan
    name: India permanent account number (PAN)
    description: Five letters, the fourth the holder's type, four digits and a letter.
    country: in
    aliases: [INDIA_PERMANENT_ACCOUNT_NUMBER]
    pattern: '\b[A-Za-z]{5}\d{4}[A-Za-z]\b'
    validator: in.pan
    keywords: [pan, permanent account number, 'पैन', tax id]
    forms:
      - {pattern: '\b[A-Z]{3}P[A-Z]\d{4}[A-Z]\b', validator: in.pan, not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['pan «BVXBM4463D»', 'seen «SFPPN9786B» today']
    ignores: {'pan XWNWV1521H': never issued}

  - id: jp-corporate-number
    name: Japan corporate number
    description: A check digit and twelve digits.
    country: jp
    pattern: '\b\d{13}\b'
    validator: jp.cn
    keywords: [法人番号, corporate number, tax id]
    matches: ['法人番号 «7432339072093»']
    ignores: {'法人番号 0483755788735': fails the checksum, 'row 7432339072093': no keyword}

  - id: kr-business-number
    name: Korea business registration number
    description: Ten digits, the last a check.
    country: kr
    pattern: '\b\d{3}-?\d\d-?\d{5}\b'
    validator: kr.brn
    keywords: [사업자등록번호, business registration, tax id]
    matches: ['사업자등록번호 «104-34-35731»']
    ignores: {'사업자등록번호 119-00-70070': fails the checksum, 'row 104-34-35731': no keyword}

  - id: li-peid
    name: Liechtenstein tax number (PEID)
    description: Up to twelve digits.
    country: li
    aliases: [LIECHTENSTEIN_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d{4,12}\b'
    not_before: '{{measure}}'
    keywords: [peid, personenidentifikationsnummer, tax id]
    matches: ['peid «4827477»']
    ignores: {'row 4827477': no keyword}

  - id: mt-tax-number
    name: Malta tax number
    description: An identity card number, or nine digits for non-residents and companies.
    country: mt
    aliases: [MALTA_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b(?:\d{7}[ABGHLMPZ]|\d{9})\b'
    not_before: '{{measure}}'
    keywords: [numru tat-taxxa, tax number, tax id]
    matches: ['numru tat-taxxa «0624977M»']
    ignores: {'row 0624977M': no keyword}

  - id: mx-rfc
    name: Mexico tax number (RFC)
    description: Three or four letters, a date and three characters.
    country: mx
    aliases: [MEXICO_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b[A-Z&Ñ]{3,4}[ -]?\d{6}[ -]?[A-Z\d]{3}\b'
    validator: mx.rfc
    keywords: [rfc, registro federal, tax id]
    matches: ['rfc «GOMR850417AB9»']
    ignores: {'rfc GOMR856417AB8': never issued, 'row GOMR850417AB9': no keyword}

  - id: nz-ird
    name: New Zealand tax number (IRD)
    description: Eight or nine digits, the last a check.
    country: nz
    aliases: [NEW_ZEALAND_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d{2,3}[ -]?\d{3}[ -]?\d{3}\b'
    validator: nz.ird
    keywords: [ird, inland revenue, tax id]
    matches: ['ird «45-098-117»']
    ignores: {'ird 47-951-454': fails the checksum, 'row 45-098-117': no keyword}

  - id: pe-ruc
    name: Peru tax number (RUC)
    description: Eleven digits, the last a check.
    country: pe
    pattern: '\b[12]\d{10}\b'
    validator: pe.ruc
    keywords: [ruc, tax id]
    matches: ['ruc «10638051619»']
    ignores: {'ruc 10729020818': fails the checksum, 'row 10638051619': no keyword}

  - id: pl-nip
    name: Poland tax number (NIP)
    description: Ten digits, the last a check.
    country: pl
    aliases: [POLAND_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b(?:\d{3}-?\d{3}-?\d\d-?\d\d|\d{3}-\d\d-\d\d-\d{3})\b'
    validator: pl.nip
    keywords: [nip, identyfikacji podatkowej, tax id]
    matches: ['nip «685-590-14-47»']
    ignores: {'nip 076-347-53-10': fails the checksum, 'row 685-590-14-47': no keyword}

  - id: pl-regon
    name: Poland business register number (REGON)
    description: Nine or fourteen digits, the last a check.
    country: pl
    aliases: [POLAND_REGON_NUMBER]
    pattern: '\b\d{9}(?:\d{5})?\b'
    validator: pl.regon
    keywords: [regon, tax id]
    matches: ['regon «145064252»']
    ignores: {'regon 445869308': fails the checksum, 'row 145064252': no keyword}

  - id: pt-nif
    name: Portugal tax number (NIF)
    description: Nine digits, the last a check.
    country: pt
    aliases: [PORTUGAL_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d{3} ?\d{3} ?\d{3}\b'
    validator: pt.nif
    keywords: [nif, contribuinte, identificação fiscal, tax id]
    matches: ['nif «287 264 556»']
    ignores: {'nif 208 016 509': fails the checksum, 'row 287 264 556': no keyword}

  - id: ru-inn
    name: Russia tax number (INN)
    description: Ten or twelve digits with a checksum.
    country: ru
    pattern: '\b\d{10}(?:\d\d)?\b'
    validator: ru.inn
    keywords: [инн, inn, tax id]
    matches: ['инн «773453007003»']
    ignores: {'инн 775203702125': fails the checksum, 'row 773453007003': no keyword}

  - id: sg-uen
    name: Singapore unique entity number
    description: Nine or ten characters, the last a check letter.
    country: sg
    aliases: [SINGAPORE_UNIQUE_ENTITY_NUMBER]
    pattern: '\b(?:\d{8,9}[A-Z]|[RST]\d\d[A-Z]{2}\d{4}[A-Z])\b'
    validator: sg.uen
    keywords: [uen, unique entity number, tax id]
    matches: ['uen «201515629M»']
    ignores: {'uen 201579385H': fails the checksum, 'row 201515629M': no keyword}

  - id: si-tax-number
    name: Slovenia tax number
    description: Eight digits, the last a check.
    country: si
    aliases: [SLOVENIA_TAX_IDENTIFICATION_NUMBER]
    pattern: '\b\d{8}\b'
    validator: si.ddv
    keywords: [davčna številka, davcna stevilka, tax id]
    matches: ['davčna številka «63715945»']
    ignores: {'davčna številka 84241755': fails the checksum, 'row 63715945': no keyword}

  - id: ua-taxpayer-number
    name: Ukraine individual taxpayer number
    description: Ten digits, the last a check.
    country: ua
    aliases: [UKRAINE_INDIVIDUAL_IDENTIFICATION_NUMBER]
    pattern: '\b\d{10}\b'
    validator: ua.rntrc
    keywords: [рнокпп, іпн, ідентифікаційний код, rntrc, tax id]
    matches: ['рнокпп «3538355110»']
    ignores: {'рнокпп 3339507676': fails the checksum, 'row 3538355110': no keyword}

  - id: us-atin
    name: US adoption taxpayer number (ATIN)
    description: Nine digits from 9, with 93 in the middle.
    country: us
    aliases: [USA_ATIN]
    pattern: '\b9\d\d[ -]?93[ -]?\d{4}\b'
    not_before: '{{measure}}'
    keywords: [atin, adoption taxpayer, tax id]
    matches: ['atin «953-93-7676»']
    ignores: {'row 953-93-7676': no keyword}

  - id: us-ein
    name: US employer identification number
    description: Nine digits from a prefix that the IRS assigns.
    country: us
    aliases: [US Tax Identification Number Scanner]
    pattern: '\b\d\d-\d{7}\b'
    validator: us.ein
    keywords: [ein, fein, employer identification, tin, taxpayer id, tax id]
    forms:
      - {pattern: '\b\d{9}\b', validator: us.ein, labels: [ein, fein, tin]}  # `ein` is also a German word
    matches: ['ein «85-3203398»', 'ein=«123456789»']
    ignores: {'ein 89-7950832': never issued, 'row 85-3203398': no keyword}

  - id: us-itin
    name: US individual taxpayer number (ITIN)
    description: Nine digits from 9, with the middle pair in an issued range.
    country: us
    aliases: [US Individual Taxpayer Identification Number Scanner (ITIN), USA_ITIN]
    pattern: '\b9\d\d[ -]?(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])[ -]?\d{4}\b'
    not_before: '{{measure}}'
    keywords: [itin, individual taxpayer, tax id]
    forms:
      - {pattern: '\b9\d\d-(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])-\d{4}\b', not_after: '\w[./-]', not_before: '[./-]\w'}
    matches: ['itin «973-70-0982»', 'seen «994-77-4616» today']
    ignores: {'part 994-12-4616': not in an issued range}

  - id: us-ptin
    name: US preparer tax number (PTIN)
    description: P and eight digits.
    country: us
    aliases: [USA_PTIN]
    pattern: '\bP-?\d{8}\b'
    not_before: '{{measure}}'
    keywords: [ptin, preparer tax, tax id]
    matches: ['ptin «P07362650»']
    ignores: {'row P07362650': no keyword}

  - id: za-tax-number
    name: South Africa tax reference number
    description: Ten digits that pass Luhn.
    country: za
    pattern: '\b[0-39]\d{9}\b'
    validator: za.tin
    keywords: [tax reference, sars, tax id]
    matches: ['tax reference «0146933312»']
    ignores: {'tax reference 0732376582': fails the checksum, 'row 0146933312': no keyword}
