category: tax-id
sets: [pii]
fragments:
  # With no checksum, this is all that tells a number near a keyword from a duration or a size.
  measure: '\.\d| (?:[nuµm]s|secs?|seconds|bytes|[kKMG]i?B|rows|records)\b'
rules:
  - id: at-vat
    name: Austria VAT number
    description: U and eight digits, with a checksum.
    country: at
    aliases: [AUSTRIA_VALUE_ADDED_TAX]
    pattern: '\b(?:AT ?)?U\d{8}\b'
    validator: at.uid
    keywords: [vat, vatin, uid nummer, ust id, umsatzsteuer]
    matches: ['vat «ATU09624405»']
    ignores: {'vat ATU79694068': fails the checksum, 'row ATU09624405': no keyword}

  - id: be-vat
    name: Belgium VAT number
    description: Ten digits, with a checksum.
    country: be
    aliases: [BELGIUM_VALUE_ADDED_TAX]
    pattern: '\b(?:BE ?)?[01]\d{3}\.?\d{3}\.?\d{3}\b'
    validator: be.vat
    keywords: [vat, vatin, btw, tva, ondernemingsnummer]
    matches: ['vat «BE0728294905»']
    ignores: {'vat BE0133679355': fails the checksum, 'row BE0728294905': no keyword}

  - id: bg-vat
    name: Bulgaria VAT number
    description: Nine or ten digits, with a checksum.
    country: bg
    aliases: [BULGARIA_VALUE_ADDED_TAX]
    pattern: '\b(?:BG ?)?\d{9,10}\b'
    validator: bg.vat
    keywords: [vat, vatin, ддс]
    matches: ['vat «BG913543132»']
    ignores: {'vat BG701426467': fails the checksum, 'row BG913543132': no keyword}

  - id: ch-vat
    name: Switzerland VAT number
    description: CHE and nine digits, with a checksum.
    country: ch
    aliases: [SWITZERLAND_VALUE_ADDED_TAX]
    pattern: '\bCHE[ -]?\d{3}\.?\d{3}\.?\d{3}\b'
    validator: ch.uid
    keywords: [vat, vatin, mwst, tva, iva, uid nummer]
    matches: ['vat «CHE-147.393.865»']
    ignores: {'vat CHE-923.923.718': fails the checksum, 'row CHE-147.393.865': no keyword}

  - id: cy-vat
    name: Cyprus VAT number
    description: Eight digits and a letter, with a checksum.
    country: cy
    aliases: [CYPRUS_VALUE_ADDED_TAX]
    pattern: '\b(?:CY[ -]?)?\d{8}[A-Z]\b'
    validator: cy.vat
    keywords: [vat, vatin, φπα]
    matches: ['vat «CY10388966M»']
    ignores: {'vat CY10427504S': fails the checksum, 'row CY10388966M': no keyword}

  - id: cz-vat
    name: Czechia VAT number
    description: Eight to ten digits, with a checksum.
    country: cz
    aliases: [CZECHIA_VALUE_ADDED_TAX]
    pattern: '\b(?:CZ ?)?\d{8,10}\b'
    validator: cz.dic
    keywords: [vat, vatin, dič, dph]
    matches: ['vat «CZ22497625»']
    ignores: {'vat CZ23307441': fails the checksum, 'row CZ22497625': no keyword}

  - id: de-vat
    name: Germany VAT number
    description: Nine digits, with a checksum.
    country: de
    aliases: [GERMANY_VALUE_ADDED_TAX]
    pattern: '\b(?:DE ?)?\d{3} ?\d{3} ?\d{3}\b'
    validator: de.vat
    keywords: [vat, vatin, ust id, ust idnr, umsatzsteuer, mwst]
    matches: ['vat «DE594592267»']
    ignores: {'vat DE441644540': fails the checksum, 'row DE594592267': no keyword}

  - id: dk-vat
    name: Denmark VAT number
    description: Eight digits, with a checksum.
    country: dk
    aliases: [DENMARK_VALUE_ADDED_TAX]
    pattern: '\b(?:DK ?)?\d\d ?\d\d ?\d\d ?\d\d\b'
    validator: dk.cvr
    keywords: [vat, vatin, cvr, moms, momsnummer]
    matches: ['vat «DK83318856»']
    ignores: {'vat DK97382361': fails the checksum, 'row DK83318856': no keyword}

  - id: ee-vat
    name: Estonia VAT number
    description: Nine digits, with a checksum.
    country: ee
    aliases: [ESTONIA_VALUE_ADDED_TAX]
    pattern: '\b(?:EE ?)?10\d{7}\b'
    validator: ee.kmkr
    keywords: [vat, vatin, kmkr, käibemaks]
    matches: ['vat «EE103659251»']
    ignores: {'vat EE104487170': fails the checksum, 'row EE103659251': no keyword}

  - id: es-vat
    name: Spain VAT number
    description: ES and a tax number, with a checksum.
    country: es
    aliases: [SPAIN_VALUE_ADDED_TAX]
    pattern: '\bES ?[A-Z\d]\d{7}[A-Z\d]\b'
    validator: es.nif
    keywords: [vat, vatin, iva, nif, cif]
    matches: ['vat «ESB24281230»']
    ignores: {'vat ESB53700285': fails the checksum, 'row ESB24281230': no keyword}

  - id: fi-vat
    name: Finland VAT number
    description: Eight digits, with a checksum.
    country: fi
    aliases: [FINLAND_VALUE_ADDED_TAX]
    pattern: '\b(?:FI ?)?\d{7}-?\d\b'
    validator: fi.alv
    keywords: [vat, vatin, alv, y-tunnus]
    matches: ['vat «FI66205922»']
    ignores: {'vat FI63556713': fails the checksum, 'row FI66205922': no keyword}

  - id: fr-vat
    name: France VAT number
    description: A key and nine digits, with a checksum.
    country: fr
    aliases: [FRANCE_VALUE_ADDED_TAX]
    pattern: '\b(?:FR ?)?[A-Z\d]{2} ?\d{3} ?\d{3} ?\d{3}\b'
    validator: fr.tva
    keywords: [vat, vatin, tva]
    matches: ['vat «FR42750679615»']
    ignores: {'vat FR20579039523': fails the checksum, 'row FR42750679615': no keyword}

  - id: gb-vat
    name: UK VAT number
    description: Nine or twelve digits, with a checksum.
    country: gb
    aliases: [UK_VALUE_ADDED_TAX]
    pattern: '\b(?:(?:GB|XI) ?)?\d{3} ?\d{4} ?\d\d(?: ?\d{3})?\b'
    validator: gb.vat
    keywords: [vat, vatin]
    matches: ['vat «GB414 1812 87»']
    ignores: {'vat GB802 0878 99': fails the checksum, 'row GB414 1812 87': no keyword}

  - id: gr-vat
    name: Greece VAT number
    description: Nine digits, with a checksum.
    country: gr
    aliases: [GREECE_VALUE_ADDED_TAX]
    pattern: '\b(?:(?:EL|GR) ?)?\d{9}\b'
    validator: gr.vat
    keywords: [vat, vatin, φπα]
    matches: ['vat «EL146550018»']
    ignores: {'vat EL448646484': fails the checksum, 'row EL146550018': no keyword}

  - id: hr-vat
    name: Croatia VAT number
    description: HR and eleven digits, with a checksum.
    country: hr
    pattern: '\bHR ?\d{11}\b'
    validator: hr.oib
    keywords: [vat, vatin, pdv]
    matches: ['vat «HR43929313979»']
    ignores: {'vat HR83486846535': fails the checksum, 'row HR43929313979': no keyword}

  - id: hu-vat
    name: Hungary VAT number
    description: Eight digits, with a checksum.
    country: hu
    aliases: [HUNGARY_VALUE_ADDED_TAX]
    pattern: '\b(?:HU ?)?\d{8}\b'
    validator: hu.anum
    keywords: [vat, vatin, áfa, adószám]
    matches: ['vat «HU06925286»']
    ignores: {'vat HU09527493': fails the checksum, 'row HU06925286': no keyword}

  - id: ie-vat
    name: Ireland VAT number
    description: Seven characters and one or two letters, with a checksum.
    country: ie
    aliases: [IRELAND_VALUE_ADDED_TAX]
    pattern: '\b(?:IE ?)?\d[\dA-Z+*]\d{5}[A-W]{1,2}\b'
    validator: ie.vat
    keywords: [vat, vatin, cáin bhreisluacha]
    matches: ['vat «IE5533118P»']
    ignores: {'vat IE4692306O': fails the checksum, 'row IE5533118P': no keyword}

  - id: is-vat
    name: Iceland VAT number
    description: Five or six digits.
    country: is
    aliases: [ICELAND_VALUE_ADDED_TAX]
    pattern: '\b(?:IS ?)?\d{5,6}\b'
    not_before: '{{measure}}'
    keywords: [vat number, vat id, vat no, vsk, virðisaukaskattur]
    matches: ['vat number «IS60115»']
    ignores: {'row IS60115': no keyword}

  - id: it-vat
    name: Italy VAT number
    description: Eleven digits, with a checksum.
    country: it
    aliases: [ITALY_VALUE_ADDED_TAX]
    pattern: '\b(?:IT ?)?\d{11}\b'
    validator: it.iva
    keywords: [vat, vatin, partita iva, piva, iva]
    matches: ['vat «IT59133930012»']
    ignores: {'vat IT82704570010': fails the checksum, 'row IT59133930012': no keyword}

  - id: lt-vat
    name: Lithuania VAT number
    description: Nine or twelve digits, with a checksum.
    country: lt
    aliases: [LITHUANIA_VALUE_ADDED_TAX]
    pattern: '\b(?:LT ?)?\d{9}(?:\d{3})?\b'
    validator: lt.pvm
    keywords: [vat, vatin, pvm]
    matches: ['vat «LT993333310»']
    ignores: {'vat LT994020414': fails the checksum, 'row LT993333310': no keyword}

  - id: lu-vat
    name: Luxembourg VAT number
    description: Eight digits, with a checksum.
    country: lu
    aliases: [LUXEMBOURG_VALUE_ADDED_TAX]
    pattern: '\b(?:LU ?)?\d{8}\b'
    validator: lu.tva
    keywords: [vat, vatin, tva]
    matches: ['vat «LU51331855»']
    ignores: {'vat LU88079868': fails the checksum, 'row LU51331855': no keyword}

  - id: lv-vat
    name: Latvia VAT number
    description: Eleven digits, with a checksum.
    country: lv
    aliases: [LATVIA_VALUE_ADDED_TAX]
    pattern: '\b(?:LV ?)?\d{11}\b'
    validator: lv.pvn
    keywords: [vat, vatin, pvn]
    matches: ['vat «LV46551646583»']
    ignores: {'vat LV44519297083': fails the checksum, 'row LV46551646583': no keyword}

  - id: mt-vat
    name: Malta VAT number
    description: Eight digits, with a checksum.
    country: mt
    aliases: [MALTA_VALUE_ADDED_TAX]
    pattern: '\b(?:MT ?)?\d{4}-?\d{4}\b'
    validator: mt.vat
    keywords: [vat, vatin]
    matches: ['vat «MT81652033»']
    ignores: {'vat MT28748055': fails the checksum, 'row MT81652033': no keyword}

  - id: nl-vat
    name: Netherlands VAT number
    description: Nine digits, B and two digits, with a checksum.
    country: nl
    aliases: [NETHERLANDS_VALUE_ADDED_TAX]
    pattern: '\b(?:NL ?)?\d{9}B\d\d\b'
    validator: nl.btw
    keywords: [vat, vatin, btw]
    matches: ['vat «NL086543349B01»']
    ignores: {'vat NL433650846B01': fails the checksum, 'row NL086543349B01': no keyword}

  - id: no-vat
    name: Norway VAT number
    description: Nine digits and MVA, with a checksum.
    country: no
    aliases: [NORWAY_VALUE_ADDED_TAX]
    pattern: '\b(?:NO ?)?\d{3} ?\d{3} ?\d{3} ?MVA\b'
    validator: no.mva
    keywords: [vat, vatin, mva, organisasjonsnummer, org nr]
    matches: ['vat «NO934163990MVA»']
    ignores: {'vat NO924135579MVA': fails the checksum, 'row NO934163990MVA': no keyword}

  - id: pl-vat
    name: Poland VAT number
    description: PL and ten digits, with a checksum.
    country: pl
    aliases: [POLAND_VALUE_ADDED_TAX]
    pattern: '\bPL ?\d{10}\b'
    validator: pl.nip
    keywords: [vat, vatin, nip]
    matches: ['vat «PL9775573824»']
    ignores: {'vat PL7623525721': fails the checksum, 'row PL9775573824': no keyword}

  - id: pt-vat
    name: Portugal VAT number
    description: PT and nine digits, with a checksum.
    country: pt
    aliases: [PORTUGAL_VALUE_ADDED_TAX]
    pattern: '\bPT ?\d{9}\b'
    validator: pt.nif
    keywords: [vat, vatin, iva, nif]
    matches: ['vat «PT502822910»']
    ignores: {'vat PT592460448': fails the checksum, 'row PT502822910': no keyword}

  - id: ro-vat
    name: Romania VAT number
    description: RO and up to ten digits, with a checksum.
    country: ro
    aliases: [ROMANIA_VALUE_ADDED_TAX]
    pattern: '\bRO ?\d{2,10}\b'
    validator: ro.cf
    keywords: [vat, vatin, tva, cui, cif, cod fiscal]
    matches: ['vat «RO74323412»']
    ignores: {'vat RO93026503': fails the checksum, 'row RO74323412': no keyword}

  - id: rs-vat
    name: Serbia VAT number
    description: Nine digits, with a checksum.
    country: rs
    aliases: [SERBIA_VALUE_ADDED_TAX]
    pattern: '\b\d{9}\b'
    validator: rs.pib
    keywords: [vat, vatin, pib, пиб, pdv]
    matches: ['vat «188933162»']
    ignores: {'vat 180361710': fails the checksum, 'row 188933162': no keyword}

  - id: se-vat
    name: Sweden VAT number
    description: Ten digits and 01, with a checksum.
    country: se
    aliases: [SWEDEN_VALUE_ADDED_TAX]
    pattern: '\b(?:SE ?)?\d{10}01\b'
    validator: se.vat
    keywords: [vat, vatin, moms, momsnummer, momsregistreringsnummer]
    matches: ['vat «SE025063155301»']
    ignores: {'vat SE512152846701': fails the checksum, 'row SE025063155301': no keyword}

  - id: si-vat
    name: Slovenia VAT number
    description: SI and eight digits, with a checksum.
    country: si
    aliases: [SLOVENIA_VALUE_ADDED_TAX]
    pattern: '\bSI ?\d{8}\b'
    validator: si.ddv
    keywords: [vat, vatin, ddv]
    matches: ['vat «SI34356665»']
    ignores: {'vat SI50596494': fails the checksum, 'row SI34356665': no keyword}

  - id: sk-vat
    name: Slovakia VAT number
    description: Ten digits, with a checksum.
    country: sk
    aliases: [SLOVAKIA_VALUE_ADDED_TAX]
    pattern: '\b(?:SK ?)?\d{10}\b'
    validator: sk.dph
    keywords: [vat, vatin, dph, dič]
    matches: ['vat «SK2029774681»']
    ignores: {'vat SK2023998766': fails the checksum, 'row SK2029774681': no keyword}

  - id: tr-vat
    name: Turkey VAT number
    description: Ten digits, with a checksum.
    country: tr
    aliases: [TURKEY_VALUE_ADDED_TAX]
    pattern: '\b\d{10}\b'
    validator: tr.vkn
    keywords: [vat, vatin, vkn, vergi, kdv]
    matches: ['vat «3230890533»']
    ignores: {'vat 1695477200': fails the checksum, 'row 3230890533': no keyword}

  - id: ve-vat
    name: Venezuela VAT number
    description: A letter and nine digits, with a checksum.
    country: ve
    aliases: [VENEZUELA_VALUE_ADDED_TAX]
    pattern: '\b[VEJPG]-?\d{8}-?\d\b'
    validator: ve.rif
    keywords: [vat, vatin, rif, iva]
    matches: ['vat «J-19550234-9»']
    ignores: {'vat J-01052201-5': fails the checksum, 'row J-19550234-9': no keyword}
