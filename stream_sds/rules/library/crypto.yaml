category: crypto
sets: [pii]
fragments:
  base58: '[1-9A-HJ-NP-Za-km-z]'
  bech32: '[02-9ac-hj-np-z]'
rules:
  - id: bitcoin-address
    name: Bitcoin address
    description: A legacy, SegWit or Taproot address with a valid checksum.
    validator: bitcoin
    # Asking for a letter that hexadecimal lacks keeps hashes away from the checksum.
    pattern: '\b[13]{{base58}}{0,9}[G-HJ-NP-Zg-km-z]{{base58}}{22,32}\b'
    forms:
      - {pattern: '\b(?:bc1[qp]{{bech32}}{38,58}|BC1[QP][0-9A-Z]{38,58})\b', validator: bitcoin}
    matches:
      - 'send to «1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa» or «3J98t1WpEZ73CNmQviecrnyiWrnqRhWNLy»'
      - 'send to «bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4»'
      - 'send to «bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0»'
    ignores: {'1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNb': fails the checksum}

  - id: ethereum-address
    name: Ethereum address
    description: 0x and 40 hexadecimal digits, with the EIP-55 checksum where the case is mixed.
    pattern: '\b0x[0-9A-Fa-f]{40}\b'
    validator: ethereum
    unless: ['0x0{16}.*']
    matches: ['from «0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed»']
    ignores:
      '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAeD': fails the checksum
      'commit 5aaeb6053f3e94c9b9a09f33669435e7ef1beaed': a SHA-1

  - id: monero-address
    name: Monero address
    description: A standard, integrated or subaddress with a valid checksum.
    pattern: '\b[48][0-9A-C]{{base58}}{93}(?:{{base58}}{11})?\b'
    validator: monero
    matches: ['to «4Aw8KLpWvDtRQ9bRwgaF5ibRDJRGF4XHQ3iW66cv3tyL66jN1B4o8MjZZFcd1nAsmnM6CpdfumXMFHEtJyXCTm7t723CmTh»']
    ignores: {'4Aw8KLpWvDtRQ9bRwgaF5ibRDJRGF4XHQ3iW66cv3tyL66jN1B4o8MjZZFcd1nAsmnM6CpdfumXMFHEtJyXCTm7t723CmTa': fails the checksum}

  - id: litecoin-address
    name: Litecoin address
    description: An address with a valid checksum.
    pattern: '\b(?:[LM]{{base58}}{33}|ltc1{{bech32}}{39,59})\b'
    validator: bitcoin
    matches: ['to «LY1A18ZVVzCFb8RoigC9mVX1Ud93nEV7bE»']
    ignores: {'LY1A18ZVVzCFb8RoigC9mVX1Ud93nEV7ba': fails the checksum}

  - id: dogecoin-address
    name: Dogecoin address
    description: An address with a valid checksum.
    pattern: '\bD{{base58}}{33}\b'
    validator: bitcoin
    matches: ['to «DJ3LVo63zHjnMCnnhSuJfxCjMKefiEMe6c»']
    ignores: {'DJ3LVo63zHjnMCnnhSuJfxCjMKefiEMe6a': fails the checksum}

  - id: tron-address
    name: Tron address
    description: An address with a valid checksum.
    pattern: '\bT{{base58}}{33}\b'
    validator: bitcoin
    matches: ['to «TR73omGRp1ZsCBDwm7jk19azu9UTa5vHNV»']
    ignores: {'TR73omGRp1ZsCBDwm7jk19azu9UTa5vHNa': fails the checksum}

  - id: ripple-address
    name: XRP address
    description: An address with a valid checksum.
    pattern: '\br{{base58}}{32,33}\b'
    validator: ripple
    matches: ['to «rn1in7VVpBPkeNFHY6UyY3z6tTUddfsBqb»']
    ignores: {'rn1in7VVpBPkeNFHY6UyY3z6tTUddfsBqa': fails the checksum}
