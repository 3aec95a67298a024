category: device
sets: [pii, hipaa]
fragments:
  vin: '[A-HJ-NPR-Z0-9]'
rules:
  - id: imei
    name: IMEI
    description: >-
      A phone's 15 or 16 digits after a keyword. With Luhn's check digit and a reporting body's
      prefix, 35 or 86, it matches alone.
    forms:
      - {pattern: '\b\d\d[ -]?\d{6}[ -]?\d{6}(?:[ /-]?\d\d?)?\b', keywords: [imei, imei1, imei2, imeisv]}
      - pattern: '\b(?:35|86)(?:\d{13}|-\d{6}-\d{6}-\d)\b'
        validator: luhn
        not_after: '\d\.|-|(?i:id|offset|bytes|size)["'']?[ :=#"'']{1,4}'
        not_before: '[.-]\w'
        except_fields: [id, offset, bytes, size]
    matches: ['IMEI «49-015420-323751-8»', 'handset «356938035643809» attached']
    ignores: {'handset 356938035643808': fails the checksum}

  - id: imsi
    name: IMSI
    description: A mobile subscriber's 14 or 15 digits, after a keyword.
    pattern: '\b[02-79]\d{13,14}\b'
    keywords: [imsi, supi]
    matches: ['imsi-«310150123456789»']
    ignores: {'row 310150123456789': no keyword}

  - id: iccid
    name: SIM card number
    description: 19 or 20 digits from 89, after a keyword.
    pattern: '\b89\d{17,18}F?\b'
    keywords: [iccid, sim card, sim number, sim serial]
    matches: ['iccid=«8944500102198304826»']
    ignores: {'row 8944500102198304826': no keyword}

  - id: device-serial-number
    name: Device serial number
    description: A serial number or advertising id, known by its label.
    labels: [device serial, device serial number, hardware serial, udid, idfa, gaid, advertising id]
    pattern: '\b[A-Za-z0-9-]{0,40}\d[A-Za-z0-9-]{3,40}\b'
    matches: ['device_serial=«C02XK1ABJG5H»']
    ignores: {'serial=4211': may be a certificate's or a zone's}

  - id: vin
    name: Vehicle identification number
    description: 17 characters after a keyword, or alone with the check digit of North America and China.
    category: vehicle
    aliases: [US Vehicle Identification Number Scanner, Chinese Vehicle Identification Number Scanner]
    forms:
      - pattern: '\b(?:[1-5][A-HJ-NPR-Z]|[17][0-9]|[JKLMSTVWYZ][A-HJ-NPR-Z0-9]){{vin}}{6}[0-9X][A-HJ-NPR-TV-Y1-9]{{vin}}{3}\d{4}\b'
        validator: vin
      - pattern: '(?i)\b{{vin}}{17}\b'
        keywords: [vin, vehicle identification, chassis number, fahrgestellnummer, 车架号, 车辆识别]
    unless: ['[0-9A-F]+|\D+']
    matches: ['towed «1M8GDM9AXKP042788»', 'VIN «WVWZZZ1JZXW000001»']
    ignores: {'towed 1M8GDM9A1KP042788': fails the checksum}

  - id: license-plate
    name: Licence plate
    description: A vehicle's registration, known by its label.
    category: vehicle
    labels: [license plate, licence plate, number plate, plate number, license plate number, vehicle registration, kennzeichen]
    pattern: '\b[A-Z0-9]{1,8}(?:[ -][A-Z0-9]{1,4}){0,3}\b'
    matches: ['license_plate=«7ABC123»', 'number plate: «AB12 CDE» seen']
    ignores: {'license plate: unknown': no registration}

  - id: cn-license-plate
    name: Chinese licence plate
    description: A province's character, a letter, and five or six letters and digits.
    category: vehicle
    country: cn
    aliases: [Chinese Car License Plate Number Scanner, CHINA_LICENSE_PLATE_NUMBER]
    pattern: '[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-HJ-NP-Z]·?[A-HJ-NP-Z0-9]{5,6}\b'
    unless: ['\D+']
    matches: ['车辆«京A12345»已入场']
    ignores: {'更新CHANGES': no digit}
