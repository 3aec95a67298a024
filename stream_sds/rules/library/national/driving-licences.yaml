category: driving-licence
sets: [pii]
fragments:
  # With no checksum, this is all that tells a number near a keyword from a duration or a size.
  measure: '\.\d| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
rules:
  - id: at-driving-licence
    name: Austria driving licence number
    description: Eight digits.
    country: at
    aliases: [AUSTRIA_DRIVING_LICENSE]
    pattern: '\b\d{8}\b'
    not_before: '{{measure}}'
    keywords:
      [führerschein, führerscheinnummer, driving licence, driving license, drivers license,
       'driver''s license']
    matches: ['führerschein «19973786»']
    ignores: {'row 19973786': no keyword}

  - id: au-driving-licence
    name: Australia driving licence number
    description: Six to ten characters, by state.
    country: au
    aliases: [AUSTRALIA_DRIVING_LICENSE]
    pattern: '\b(?:\d{6,10}|[A-Z]\d{5}|[A-Z]{2}\d{4}|\d{4}[A-Z]{2}|\d{3} \d{3} \d{3})\b'
    not_before: '{{measure}}'
    keywords: [driver licence, drivers licence, 'driver''s licence', driving licence]
    matches: ['driver licence «20412970»']
    ignores: {'row 20412970': no keyword}

  - id: be-driving-licence
    name: Belgium driving licence number
    description: Ten digits.
    country: be
    aliases: [BELGIUM_DRIVING_LICENSE]
    pattern: '\b\d{10}\b'
    not_before: '{{measure}}'
    keywords:
      [rijbewijs, permis de conduire, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['rijbewijs «0051907225»']
    ignores: {'row 0051907225': no keyword}

  - id: bg-driving-licence
    name: Bulgaria driving licence number
    description: Nine digits.
    country: bg
    aliases: [BULGARIA_DRIVING_LICENSE]
    pattern: '\b\d{9}\b'
    not_before: '{{measure}}'
    keywords:
      [шофьорска книжка, свидетелство за управление, driving licence, driving license, drivers license,
       'driver''s license']
    matches: ['шофьорска книжка «280303962»']
    ignores: {'row 280303962': no keyword}

  - id: br-driving-licence
    name: Brazil driving licence number
    description: Eleven digits.
    country: br
    pattern: '\b\d{11}\b'
    not_before: '{{measure}}'
    keywords:
      [cnh, carteira de habilitação, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['cnh «05926048225»']
    ignores: {'row 05926048225': no keyword}

  - id: ca-driving-licence
    name: Canada driving licence number
    description: Five to fifteen characters, by province.
    country: ca
    aliases: [CANADA_DRIVING_LICENSE]
    pattern: '\b(?:[A-Z]\d{4}[ -]?\d{5}[ -]?\d{5}|[A-Z]\d{4}-?\d{6}-?\d\d|\d{6}-\d{3}|[A-Z]?\d{5,9}|[A-Z]{5}\d{9})\b'
    not_before: '{{measure}}'
    keywords: [permis de conduire, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['permis de conduire «M8373-08883-51937»']
    ignores: {'row M8373-08883-51937': no keyword}

  - id: cl-driving-licence
    name: Chile driving licence number
    description: The holder's national number.
    country: cl
    aliases: [CHILE_DRIVING_LICENSE]
    pattern: '\b\d\d?\.?\d{3}\.?\d{3}-[\dKk]\b'
    not_before: '{{measure}}'
    keywords: [licencia de conducir, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['licencia de conducir «11.013.974-0»']
    ignores: {'row 11.013.974-0': no keyword}

  - id: cy-driving-licence
    name: Cyprus driving licence number
    description: Twelve digits.
    country: cy
    aliases: [CYPRUS_DRIVING_LICENSE]
    pattern: '\b\d{12}\b'
    not_before: '{{measure}}'
    keywords: [άδεια οδήγησης, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['άδεια οδήγησης «573317651111»']
    ignores: {'row 573317651111': no keyword}

  - id: cz-driving-licence
    name: Czechia driving licence number
    description: E, a letter and six digits.
    country: cz
    aliases: [CZECHIA_DRIVING_LICENSE]
    pattern: '\bE[A-Z] ?\d{6}\b'
    not_before: '{{measure}}'
    keywords:
      [řidičský průkaz, řidičského průkazu, driving licence, driving license, drivers license,
       'driver''s license']
    matches: ['řidičský průkaz «EB 909970»']
    ignores: {'row EB 909970': no keyword}

  - id: de-driving-licence
    name: Germany driving licence number
    description: An authority, a serial, a check character and an issue.
    country: de
    aliases: [GERMANY_DRIVING_LICENSE]
    pattern: '\b[A-Z\d]\d\d[A-Z\d]{6}[\dX][A-Z\d]\b'
    keywords:
      [führerschein, führerscheinnummer, driving licence, driving license, drivers license,
       'driver''s license']
    matches: ['führerschein «B072RRE2I50»']
    ignores: {'row B072RRE2I50': no keyword}

  - id: dk-driving-licence
    name: Denmark driving licence number
    description: Eight digits.
    country: dk
    aliases: [DENMARK_DRIVING_LICENSE]
    pattern: '\b\d{8}\b'
    not_before: '{{measure}}'
    keywords:
      [kørekort, kørekortnummer, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['kørekort «37049478»']
    ignores: {'row 37049478': no keyword}

  - id: ee-driving-licence
    name: Estonia driving licence number
    description: E, a letter and six digits.
    country: ee
    aliases: [ESTONIA_DRIVING_LICENSE]
    pattern: '\bE[A-Z]\d{6}\b'
    not_before: '{{measure}}'
    keywords: [juhiluba, juhiloa, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['juhiluba «ET878369»']
    ignores: {'row ET878369': no keyword}

  - id: es-driving-licence
    name: Spain driving licence number
    description: The holder's DNI or NIE.
    country: es
    aliases: [SPAIN_DRIVING_LICENSE]
    pattern: '\b(?:\d{8}|[XYZ]\d{7})-?[A-Z]\b'
    not_before: '{{measure}}'
    keywords:
      [permiso de conducir, carnet de conducir, driving licence, driving license, drivers license,
       'driver''s license']
    matches: ['permiso de conducir «86100583Q»']
    ignores: {'row 86100583Q': no keyword}

  - id: fi-driving-licence
    name: Finland driving licence number
    description: The holder's personal identity code.
    country: fi
    aliases: [FINLAND_DRIVING_LICENSE]
    pattern: '\b\d{6}[-A]\d{3}[\dA-Y]\b'
    not_before: '{{measure}}'
    keywords: [ajokortti, ajokortin, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['ajokortti «170485-170V»']
    ignores: {'row 170485-170V': no keyword}

  - id: fr-driving-licence
    name: France driving licence number
    description: Twelve digits, or nine characters on the card.
    country: fr
    aliases: [FRANCE_DRIVING_LICENSE]
    pattern: '\b(?:\d{12}|\d\d[A-Z]{2}\d{5})\b'
    not_before: '{{measure}}'
    keywords: [permis de conduire, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['permis de conduire «030475169191»']
    ignores: {'row 030475169191': no keyword}

  - id: gb-driving-licence
    name: UK driving licence number
    description: Sixteen characters from name and birth.
    country: gb
    aliases: [UK_DRIVING_LICENSE]
    pattern: '\b[A-Z][A-Z9]{4} ?\d[0156]\d{4} ?[A-Z][A-Z9]\d[A-Z]{2}(?: ?\d\d)?\b'
    keywords: [dvla, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['dvla «MARSH854175OD9BF»']
    ignores: {'row MARSH854175OD9BF': no keyword}

  - id: gr-driving-licence
    name: Greece driving licence number
    description: Nine digits.
    country: gr
    aliases: [GREECE_DRIVING_LICENSE]
    pattern: '\b\d{9}\b'
    not_before: '{{measure}}'
    keywords: [άδεια οδήγησης, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['άδεια οδήγησης «738507314»']
    ignores: {'row 738507314': no keyword}

  - id: hr-driving-licence
    name: Croatia driving licence number
    description: Eight digits.
    country: hr
    aliases: [CROATIA_DRIVING_LICENSE]
    pattern: '\b\d{8}\b'
    not_before: '{{measure}}'
    keywords:
      [vozačka dozvola, vozačke dozvole, driving licence, driving license, drivers license,
       'driver''s license']
    matches: ['vozačka dozvola «15404189»']
    ignores: {'row 15404189': no keyword}

  - id: hu-driving-licence
    name: Hungary driving licence number
    description: Two letters and six digits.
    country: hu
    aliases: [HUNGARY_DRIVING_LICENSE]
    pattern: '\b[A-Z]{2}\d{6}\b'
    keywords:
      [jogosítvány, vezetői engedély, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['jogosítvány «CM297060»']
    ignores: {'row CM297060': no keyword}

  - id: ie-driving-licence
    name: Ireland driving licence number
    description: A driver number of nine digits, or ten characters.
    country: ie
    aliases: [IRELAND_DRIVING_LICENSE]
    pattern: '\b(?:\d{9}|\d{6}[A-Z]{4})\b'
    not_before: '{{measure}}'
    keywords: [ceadúnas tiomána, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['ceadúnas tiomána «001456184»']
    ignores: {'row 001456184': no keyword}

  - id: in-driving-licence
    name: India driving licence number
    description: A state, an office, a year and seven digits.
    country: in
    pattern: '\b[A-Z]{2}[ -]?\d\d[ -]?(?:19|20)\d\d[ -]?\d{7}\b'
    not_before: '{{measure}}'
    keywords: [driving licence, driving license, drivers license, 'driver''s license']
    matches: ['driving licence «MH12 20158337573»']
    ignores: {'row MH12 20158337573': no keyword}

  - id: it-driving-licence
    name: Italy driving licence number
    description: Two characters, seven more and a letter.
    country: it
    aliases: [ITALY_DRIVING_LICENSE]
    pattern: '\b(?:[A-Z]{2}\d{7}[A-Z]|U1[A-Z\d]{7}[A-Z])\b'
    not_before: '{{measure}}'
    keywords: [patente, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['patente «MI4460877W»']
    ignores: {'row MI4460877W': no keyword}

  - id: jp-driving-licence
    name: Japan driving licence number
    description: Twelve digits.
    country: jp
    aliases: [JAPAN_DRIVING_LICENSE]
    pattern: '\b\d{12}\b'
    not_before: '{{measure}}'
    keywords: [免許証, 運転免許, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['免許証 «301532160454»']
    ignores: {'row 301532160454': no keyword}

  - id: kr-driving-licence
    name: Korea driving licence number
    description: Twelve digits in four groups.
    country: kr
    pattern: '\b\d\d-\d\d-\d{6}-\d\d\b'
    not_before: '{{measure}}'
    keywords: [운전면허, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['운전면허 «11-15-887492-19»']
    ignores: {'row 11-15-887492-19': no keyword}

  - id: lt-driving-licence
    name: Lithuania driving licence number
    description: Eight digits.
    country: lt
    aliases: [LITHUANIA_DRIVING_LICENSE]
    pattern: '\b\d{8}\b'
    not_before: '{{measure}}'
    keywords:
      [vairuotojo pažymėjimas, vairuotojo pažymėjimo, driving licence, driving license, drivers license,
       'driver''s license']
    matches: ['vairuotojo pažymėjimas «08785003»']
    ignores: {'row 08785003': no keyword}

  - id: lu-driving-licence
    name: Luxembourg driving licence number
    description: Six digits.
    country: lu
    aliases: [LUXEMBOURG_DRIVING_LICENSE]
    pattern: '\b\d{6}\b'
    not_before: '{{measure}}'
    keywords: [permis de conduire, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['permis de conduire «693785»']
    ignores: {'row 693785': no keyword}

  - id: lv-driving-licence
    name: Latvia driving licence number
    description: Two or three letters and six digits.
    country: lv
    aliases: [LATVIA_DRIVING_LICENSE]
    pattern: '\b(?:[A-Z]{2}\d{6}|[A-Z]{3}\d{6})\b'
    not_before: '{{measure}}'
    keywords: [vadītāja apliecība, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['vadītāja apliecība «AF569129»']
    ignores: {'row AF569129': no keyword}

  - id: mt-driving-licence
    name: Malta driving licence number
    description: Two characters and six digits.
    country: mt
    aliases: [MALTA_DRIVING_LICENSE]
    pattern: '\b[A-Z\d]{2} ?\d{3} ?\d{3}\b'
    keywords: [liċenzja tas-sewqan, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['liċenzja tas-sewqan «00746839»']
    ignores: {'row 00746839': no keyword}

  - id: mx-driving-licence
    name: Mexico driving licence number
    description: Up to three letters and 7 to 12 digits, which differ by state.
    country: mx
    aliases: [MEXICO_DRIVING_LICENSE]
    pattern: '\b[A-Z]{0,3}\d{7,12}\b'
    keywords: [licencia de conducir, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['licencia de conducir «C69258733»']
    ignores: {'row C69258733': no keyword}

  - id: nl-driving-licence
    name: Netherlands driving licence number
    description: Ten digits.
    country: nl
    aliases: [NETHERLANDS_DRIVING_LICENSE]
    pattern: '\b\d{10}\b'
    not_before: '{{measure}}'
    keywords:
      [rijbewijs, rijbewijsnummer, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['rijbewijs «5336860351»']
    ignores: {'row 5336860351': no keyword}

  - id: no-driving-licence
    name: Norway driving licence number
    description: Eleven digits.
    country: no
    aliases: [NORWAY_DRIVING_LICENSE]
    pattern: '\b\d\d ?\d\d ?\d{6} ?\d\b'
    not_before: '{{measure}}'
    keywords:
      [førerkort, førerkortnummer, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['førerkort «79390794435»']
    ignores: {'row 79390794435': no keyword}

  - id: nz-driving-licence
    name: New Zealand driving licence number
    description: Two letters and six digits.
    country: nz
    aliases: [NEW_ZEALAND_DRIVING_LICENSE]
    pattern: '\b[A-Z]{2}\d{6}\b'
    keywords: [driver licence, drivers licence, 'driver''s licence', driving licence]
    matches: ['driver licence «DL187339»']
    ignores: {'row DL187339': no keyword}

  - id: ph-driving-licence
    name: Philippines driving licence number
    description: An office, a year and six digits.
    country: ph
    aliases: [PHILIPPINES_DRIVING_LICENSE]
    pattern: '\b[A-Z]\d\d-?\d\d-?\d{6}\b'
    keywords: [driving licence, driving license, drivers license, 'driver''s license']
    matches: ['driving licence «N07-15-865363»']
    ignores: {'row N07-15-865363': no keyword}

  - id: pl-driving-licence
    name: Poland driving licence number
    description: A serial, a year and an authority.
    country: pl
    aliases: [POLAND_DRIVING_LICENSE]
    pattern: '\b\d{5}/\d\d/\d{4,7}\b'
    not_before: '{{measure}}'
    keywords:
      [prawo jazdy, prawa jazdy, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['prawo jazdy «05115/15/1465»']
    ignores: {'row 05115/15/1465': no keyword}

  - id: pt-driving-licence
    name: Portugal driving licence number
    description: A region's letters and up to eight digits.
    country: pt
    aliases: [PORTUGAL_DRIVING_LICENSE]
    pattern: '\b[A-Z]{1,2}-\d{5,8}(?: \d)?\b'
    keywords: [carta de condução, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['carta de condução «L-5350191»']
    ignores: {'row L-5350191': no keyword}

  - id: ro-driving-licence
    name: Romania driving licence number
    description: A letter, eight digits and often a letter.
    country: ro
    aliases: [ROMANIA_DRIVING_LICENSE]
    pattern: '\b[A-Z]\d{8}[A-Z\d]?\b'
    keywords: [permis de conducere, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['permis de conducere «B00626174X»']
    ignores: {'row B00626174X': no keyword}

  - id: se-driving-licence
    name: Sweden driving licence number
    description: The holder's personal number.
    country: se
    aliases: [SWEDEN_DRIVING_LICENSE]
    pattern: '\b\d{6}-?\d{4}\b'
    not_before: '{{measure}}'
    keywords:
      [körkort, körkortsnummer, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['körkort «850417-4117»']
    ignores: {'row 850417-4117': no keyword}

  - id: sg-driving-licence
    name: Singapore driving licence number
    description: The holder's identity number.
    country: sg
    aliases: [SINGAPORE_DRIVING_LICENSE]
    pattern: '\b[STFGM]\d{7}[A-Z]\b'
    not_before: '{{measure}}'
    keywords: [driving licence, driving license, drivers license, 'driver''s license']
    matches: ['driving licence «S7231363S»']
    ignores: {'row S7231363S': no keyword}

  - id: si-driving-licence
    name: Slovenia driving licence number
    description: Nine digits.
    country: si
    aliases: [SLOVENIA_DRIVING_LICENSE]
    pattern: '\b\d{9}\b'
    not_before: '{{measure}}'
    keywords: [vozniško dovoljenje, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['vozniško dovoljenje «959687894»']
    ignores: {'row 959687894': no keyword}

  - id: sk-driving-licence
    name: Slovakia driving licence number
    description: A letter and seven digits.
    country: sk
    aliases: [SLOVAKIA_DRIVING_LICENSE]
    pattern: '\b[A-Z]\d{7}\b'
    keywords: [vodičský preukaz, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['vodičský preukaz «E4220769»']
    ignores: {'row E4220769': no keyword}

  - id: us-driving-licence
    name: US driving licence number
    description: The layouts of the states, from 5 to 15 characters.
    country: us
    sets: [hipaa]
    aliases: [US Driver’s License Number Scanner, USA_DRIVING_LICENSE]
    pattern: '\b(?:[A-Z]{0,2}\d{5,14}[A-Z]?|[A-Z]\d{2,4}(?:[ -]\d{2,5}){2,4}|\d{2,3}(?:[ -]\d{2,4}){2}|\d{2,3}[A-Z]{2,3}\d{4,5}|WDL[A-Z\d]{9})\b'
    not_before: '{{measure}}'
    keywords: [dl number, dl no, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['dl number «D8172652»']
    ignores: {'row D8172652': no keyword}

  - id: ve-driving-licence
    name: Venezuela driving licence number
    description: The holder's identity number.
    country: ve
    aliases: [VENEZUELA_DRIVING_LICENSE]
    pattern: '\b[VE]-?\d{6,8}\b'
    not_before: '{{measure}}'
    keywords: [licencia de conducir, driving licence, driving license, drivers license, 'driver''s license']
    matches: ['licencia de conducir «V-16991122»']
    ignores: {'row V-16991122': no keyword}
