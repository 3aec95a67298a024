category: passport
sets: [pii]
fragments:
  # With no checksum, this is all that tells a number near a keyword from a duration or a size.
  measure: '\.\d| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
rules:
  - id: at-passport
    name: Austria passport number
    description: One or two letters and seven digits.
    country: at
    aliases: [AUSTRIA_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{1,2} ?\d{7}\b'
    keywords: [passport, reisepass, reisepassnummer, passnummer]
    matches: ['passport «U5290896»']
    ignores: {'row U5290896': no keyword}

  - id: au-passport
    name: Australia passport number
    description: One or two letters and seven digits.
    country: au
    aliases: [AUSTRALIA_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{1,2}\d{7}\b'
    keywords: [passport]
    matches: ['passport «PA5210147»']
    ignores: {'row PA5210147': no keyword}

  - id: be-passport
    name: Belgium passport number
    description: Two letters and six or seven digits.
    country: be
    aliases: [BELGIUM_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2}\d{6,7}\b'
    keywords: [passport, paspoort, paspoortnummer, passeport]
    matches: ['passport «EM571717»']
    ignores: {'row EM571717': no keyword}

  - id: br-passport
    name: Brazil passport number
    description: Two letters and six digits.
    country: br
    pattern: '\b[A-Z]{2}\d{6}\b'
    keywords: [passport, passaporte]
    matches: ['passport «FZ442697»']
    ignores: {'row FZ442697': no keyword}

  - id: ca-passport
    name: Canada passport number
    description: Two letters and six digits, or since 2023 a letter, six digits and two letters.
    country: ca
    aliases: [CANADA_PASSPORT_NUMBER]
    pattern: '\b(?:[A-Z]{2}\d{6}|[A-Z]\d{6}[A-Z]{2})\b'
    not_before: '{{measure}}'
    keywords: [passport, passeport]
    matches: ['passport «GK676575»']
    ignores: {'row GK676575': no keyword}

  - id: ch-passport
    name: Switzerland passport number
    description: A letter and seven characters.
    country: ch
    aliases: [SWITZERLAND_PASSPORT_NUMBER]
    pattern: '\b[A-Z]\d[A-Z\d]{6}\b'
    keywords: [passport, reisepass, reisepassnummer, passnummer, passeport, passaporto]
    matches: ['passport «X3687428»']
    ignores: {'row X3687428': no keyword}

  - id: cn-passport
    name: China passport number
    description: A series of one or two letters and seven or eight digits.
    country: cn
    aliases: [Chinese Passport Scanner, CHINA_PASSPORT_NUMBER]
    pattern: '\b(?:[EG]\d{8}|E[A-Z]\d{7}|[DSP]E?\d{7})\b'
    not_before: '{{measure}}'
    keywords: [passport, 护照, 護照]
    matches: ['passport «E09119058»']
    ignores: {'row E09119058': no keyword}

  - id: cy-passport
    name: Cyprus passport number
    description: A letter and six or eight digits.
    country: cy
    aliases: [CYPRUS_PASSPORT_NUMBER]
    pattern: '\b(?:[BEJK]\d{6}|[KL]\d{8})\b'
    not_before: '{{measure}}'
    keywords: [passport, διαβατήριο, διαβατηρίου]
    matches: ['passport «K26163255»']
    ignores: {'row K26163255': no keyword}

  - id: de-passport
    name: Germany passport number
    description: Nine consonants and digits.
    country: de
    aliases: [GERMANY_PASSPORT_NUMBER]
    pattern: '\b[CFGHJK][CFGHJ-NPRTV-Z\d]{8}\b'
    keywords: [passport, reisepass, reisepassnummer, passnummer]
    matches: ['passport «C01X00T68»']
    ignores: {'row C01X00T68': no keyword}

  - id: ee-passport
    name: Estonia passport number
    description: One or two letters and seven digits.
    country: ee
    aliases: [ESTONIA_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{1,2}\d{7}\b'
    keywords: [passport, passi number, reisipass]
    matches: ['passport «KB5570094»']
    ignores: {'row KB5570094': no keyword}

  - id: es-passport
    name: Spain passport number
    description: Two or three letters and six digits.
    country: es
    aliases: [SPAIN_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2,3}\d{6}\b'
    keywords: [passport, pasaporte]
    matches: ['passport «PAB914517»']
    ignores: {'row PAB914517': no keyword}

  - id: fi-passport
    name: Finland passport number
    description: Two letters and seven digits.
    country: fi
    aliases: [FINLAND_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2}\d{7}\b'
    keywords: [passport, passin numero, passinumero]
    matches: ['passport «FP3451557»']
    ignores: {'row FP3451557': no keyword}

  - id: fr-passport
    name: France passport number
    description: Two digits, two letters and five digits.
    country: fr
    aliases: [FRANCE_PASSPORT_NUMBER]
    pattern: '\b\d\d[A-Z]{2}\d{5}\b'
    not_before: '{{measure}}'
    keywords: [passport, passeport]
    matches: ['passport «19AB10308»']
    ignores: {'row 19AB10308': no keyword}

  - id: gb-passport
    name: UK passport number
    description: Nine digits.
    country: gb
    aliases: [UK_PASSPORT_NUMBER]
    pattern: '\b\d{9}\b'
    not_before: '{{measure}}'
    keywords: [passport]
    matches: ['passport «529324594»']
    ignores: {'row 529324594': no keyword}

  - id: gr-passport
    name: Greece passport number
    description: Two letters and seven digits.
    country: gr
    aliases: [GREECE_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2}\d{7}\b'
    keywords: [passport, διαβατήριο, διαβατηρίου]
    matches: ['passport «AN2168056»']
    ignores: {'row AN2168056': no keyword}

  - id: hr-passport
    name: Croatia passport number
    description: Nine digits.
    country: hr
    aliases: [CROATIA_PASSPORT_NUMBER]
    pattern: '\b\d{9}\b'
    not_before: '{{measure}}'
    keywords: [passport, putovnica, putovnice]
    matches: ['passport «000975466»']
    ignores: {'row 000975466': no keyword}

  - id: hu-passport
    name: Hungary passport number
    description: Two letters and six or seven digits.
    country: hu
    aliases: [HUNGARY_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2}\d{6,7}\b'
    keywords: [passport, útlevél, útlevélszám]
    matches: ['passport «BH5931557»']
    ignores: {'row BH5931557': no keyword}

  - id: ie-passport
    name: Ireland passport number
    description: Two characters and seven digits.
    country: ie
    aliases: [IRELAND_PASSPORT_NUMBER]
    pattern: '\b[A-Z][A-Z\d]\d{7}\b'
    keywords: [passport, uimhir phas]
    matches: ['passport «PA9605158»']
    ignores: {'row PA9605158': no keyword}

  - id: in-passport
    name: India passport number
    description: A letter and seven digits, or two and six.
    country: in
    pattern: '\b(?:[A-Z]\d{7}|[A-Z]{2}\d{6})\b'
    not_before: '{{measure}}'
    keywords: [passport, 'पासपोर्ट']
    matches: ['passport «M1558679»']
    ignores: {'row M1558679': no keyword}

  - id: is-passport
    name: Iceland passport number
    description: A and seven digits.
    country: is
    aliases: [ICELAND_PASSPORT_NUMBER]
    pattern: '\bA\d{7}\b'
    not_before: '{{measure}}'
    keywords: [passport, vegabréf]
    matches: ['passport «A8121773»']
    ignores: {'row A8121773': no keyword}

  - id: it-passport
    name: Italy passport number
    description: Two letters and seven digits.
    country: it
    aliases: [ITALY_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2}\d{7}\b'
    keywords: [passport, passaporto]
    matches: ['passport «YA9215592»']
    ignores: {'row YA9215592': no keyword}

  - id: jp-passport
    name: Japan passport number
    description: Two letters and seven digits.
    country: jp
    aliases: [JAPAN_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2}\d{7}\b'
    keywords: [passport, 旅券, パスポート]
    matches: ['passport «TK6401777»']
    ignores: {'row TK6401777': no keyword}

  - id: kr-passport
    name: Korea passport number
    description: A type letter and eight characters.
    country: kr
    aliases: [KOREA_PASSPORT_NUMBER]
    pattern: '\b[MSRGD](?:\d{8}|\d{3}[A-Z]\d{4})\b'
    not_before: '{{measure}}'
    keywords: [passport, 여권]
    matches: ['passport «M610A2720»']
    ignores: {'row M610A2720': no keyword}

  - id: li-passport
    name: Liechtenstein passport number
    description: A letter and five digits.
    country: li
    aliases: [LIECHTENSTEIN_PASSPORT_NUMBER]
    pattern: '\b[A-Z]\d{5}\b'
    keywords: [passport, reisepass, reisepassnummer, passnummer]
    matches: ['passport «R43843»']
    ignores: {'row R43843': no keyword}

  - id: lu-passport
    name: Luxembourg passport number
    description: Eight letters and digits.
    country: lu
    aliases: [LUXEMBOURG_PASSPORT_NUMBER]
    pattern: '\b(?:[A-Z][A-Z\d]{2}\d[A-Z\d]{4}|[A-Z]\d[A-Z\d]{6}|[A-Z]{2}\d[A-Z\d]{5})\b'
    keywords: [passport, passeport]
    matches: ['passport «JC4E7L2H»']
    ignores: {'row JC4E7L2H': no keyword}

  - id: lv-passport
    name: Latvia passport number
    description: Two letters and seven digits.
    country: lv
    aliases: [LATVIA_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2}\d{7}\b'
    keywords: [passport, pases numurs]
    matches: ['passport «LV8726116»']
    ignores: {'row LV8726116': no keyword}

  - id: mx-passport
    name: Mexico passport number
    description: A letter and eight digits, or eleven digits on older ones.
    country: mx
    aliases: [MEXICO_PASSPORT_NUMBER]
    pattern: '\b(?:[A-Z]\d{8}|\d{11})\b'
    not_before: '{{measure}}'
    keywords: [passport, pasaporte]
    matches: ['passport «G19391636»']
    ignores: {'row G19391636': no keyword}

  - id: my-passport
    name: Malaysia passport number
    description: A, H or K and eight digits.
    country: my
    aliases: [MALAYSIA_PASSPORT_NUMBER]
    pattern: '\b[AHK]\d{8}\b'
    not_before: '{{measure}}'
    keywords: [passport, pasport]
    matches: ['passport «A52479115»']
    ignores: {'row A52479115': no keyword}

  - id: nl-passport
    name: Netherlands passport number
    description: Two letters, six characters and a digit, never the letter O.
    country: nl
    aliases: [NETHERLANDS_PASSPORT_NUMBER]
    pattern: '\b[A-NP-Z]{2}[A-NP-Z\d]{6}\d\b'
    keywords: [passport, paspoort, paspoortnummer]
    matches: ['passport «NW7P72419»']
    ignores: {'row NW7P72419': no keyword}

  - id: nz-passport
    name: New Zealand passport number
    description: Two letters and six or seven digits.
    country: nz
    pattern: '\b[A-Z]{2}\d{6,7}\b'
    keywords: [passport, uruwhenua]
    matches: ['passport «LH597592»']
    ignores: {'row LH597592': no keyword}

  - id: ph-passport
    name: Philippines passport number
    description: Two letters and seven digits, or seven digits between letters.
    country: ph
    aliases: [PHILIPPINES_PASSPORT_NUMBER]
    pattern: '\b(?:[A-Z]{2}\d{7}|[A-Z]\d{7}[A-Z])\b'
    not_before: '{{measure}}'
    keywords: [passport, pasaporte]
    matches: ['passport «P6778315B»']
    ignores: {'row P6778315B': no keyword}

  - id: pl-passport
    name: Poland passport number
    description: Two letters and seven digits.
    country: pl
    aliases: [POLAND_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{2} ?\d{7}\b'
    keywords: [passport, paszport, paszportu]
    matches: ['passport «EH1865909»']
    ignores: {'row EH1865909': no keyword}

  - id: pt-passport
    name: Portugal passport number
    description: One or two letters and six digits.
    country: pt
    aliases: [PORTUGAL_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{1,2}\d{6}\b'
    keywords: [passport, passaporte]
    matches: ['passport «CB570277»']
    ignores: {'row CB570277': no keyword}

  - id: ro-passport
    name: Romania passport number
    description: Eight or nine digits.
    country: ro
    aliases: [ROMANIA_PASSPORT_NUMBER]
    pattern: '\b\d{8,9}\b'
    not_before: '{{measure}}'
    keywords: [passport, pașaport, pasaport]
    matches: ['passport «051565686»']
    ignores: {'row 051565686': no keyword}

  - id: ru-passport
    name: Russia passport number
    description: Ten digits at home, nine for travel.
    country: ru
    pattern: '\b(?:\d\d ?\d\d ?\d{6}|\d\d ?\d{7})\b'
    not_before: '{{measure}}'
    keywords: [passport, паспорт, паспорта]
    matches: ['passport «45 35 571747»']
    ignores: {'row 45 35 571747': no keyword}

  - id: se-passport
    name: Sweden passport number
    description: Eight digits, or two letters and seven digits.
    country: se
    aliases: [SWEDEN_PASSPORT_NUMBER]
    pattern: '\b(?:\d{8}|[A-Z]{2}\d{7})\b'
    not_before: '{{measure}}'
    keywords: [passport, passnummer]
    matches: ['passport «95738654»']
    ignores: {'row 95738654': no keyword}

  - id: sg-passport
    name: Singapore passport number
    description: E or K, seven digits and a letter.
    country: sg
    aliases: [SINGAPORE_PASSPORT_NUMBER]
    pattern: '\b[EK]\d{7}[A-Z]\b'
    not_before: '{{measure}}'
    keywords: [passport]
    matches: ['passport «K6294115T»']
    ignores: {'row K6294115T': no keyword}

  - id: si-passport
    name: Slovenia passport number
    description: P, a letter and seven digits.
    country: si
    aliases: [SLOVENIA_PASSPORT_NUMBER]
    pattern: '\bP[A-Z]\d{7}\b'
    not_before: '{{measure}}'
    keywords: [passport, potni list, potnega lista]
    matches: ['passport «PB6257595»']
    ignores: {'row PB6257595': no keyword}

  - id: sk-passport
    name: Slovakia passport number
    description: One or two letters and seven digits.
    country: sk
    aliases: [SLOVAKIA_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{1,2}\d{7}\b'
    keywords: [passport, cestovný pas, číslo pasu]
    matches: ['passport «BA4668920»']
    ignores: {'row BA4668920': no keyword}

  - id: th-passport
    name: Thailand passport number
    description: One or two letters and six or seven digits.
    country: th
    aliases: [THAILAND_PASSPORT_NUMBER]
    pattern: '\b[A-Z]{1,2}\d{6,7}\b'
    keywords: [passport, 'หนังสือเดินทาง']
    matches: ['passport «AA6605011»']
    ignores: {'row AA6605011': no keyword}

  - id: tr-passport
    name: Turkey passport number
    description: A letter and eight digits.
    country: tr
    aliases: [TURKEY_PASSPORT_NUMBER]
    pattern: '\b[A-Z]\d{8}\b'
    keywords: [passport, pasaport]
    matches: ['passport «U44145481»']
    ignores: {'row U44145481': no keyword}

  - id: tw-passport
    name: Taiwan passport number
    description: Nine digits.
    country: tw
    aliases: [TAIWAN_PASSPORT_NUMBER]
    pattern: '\b\d{9}\b'
    not_before: '{{measure}}'
    keywords: [passport, 护照, 護照]
    matches: ['passport «386795889»']
    ignores: {'row 386795889': no keyword}

  - id: ua-domestic-passport
    name: Ukraine domestic passport number
    description: Two Cyrillic letters and six digits, or nine digits on the card.
    country: ua
    aliases: [UKRAINE_PASSPORT_NUMBER_DOMESTIC]
    pattern: '(?:[А-ЯІЇЄ]{2} ?\d{6}|\b\d{9})\b'
    not_before: '{{measure}}'
    keywords: [паспорт, паспорта, passport]
    matches: ['паспорт «КН463573»']
    ignores: {'row КН463573': no keyword}

  - id: ua-passport
    name: Ukraine passport number
    description: Two Latin letters and six digits, for travel.
    country: ua
    aliases: [UKRAINE_PASSPORT_NUMBER_INTERNATIONAL]
    pattern: '\b[A-Z]{2}\d{6}\b'
    keywords: [passport, паспорт, паспорта]
    matches: ['passport «FE779829»']
    ignores: {'row FE779829': no keyword}

  - id: us-passport
    name: US passport number
    description: Nine digits, or since 2021 a letter and eight.
    country: us
    aliases: [US Passport Scanner, USA_PASSPORT_NUMBER]
    pattern: '\b[A-Z\d]\d{8}\b'
    keywords: [passport]
    matches: ['passport «A35700660»']
    ignores: {'row A35700660': no keyword}
