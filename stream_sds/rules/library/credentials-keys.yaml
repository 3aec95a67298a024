# Private keys and self-contained tokens.
category: credentials
sets: [secrets]
fragments:
  base64url: '[A-Za-z0-9_-]'
  line_break: '(?:\s|\\+[nr]|#01[25])'
  armour_headers: '(?:{{line_break}}*(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*)*'
  # Up to the END line or, where the key was cut off, as far as lines of base64 go.
  # Each line may have a logger's prefix.
  body: '-----{{armour_headers}}(?:(?:-{0,4}[^-])*-----END [A-Z0-9 ]+-----|(?:\r?\n[^\n]* [A-Za-z0-9+/]{64,76})+|(?:{{line_break}}*(?:[A-Za-z0-9+=]|\\?/){16,})+(?:(?:\r?\n|\\+[nr])+[A-Za-z0-9+/=]+)?|(?:\r?\n|\\+[nr])+[A-Za-z0-9+/=]+)'
  # The lengths of a 128-bit or 192-bit key, and those from 256 bits up.
  key_in_base64url: '{{base64url}}{22}|{{base64url}}{32}|{{base64url}}{42,}'
  private_member: '[\s{"''](?:[dpqk]|dp|dq|qi)["'']?: ?["''](?P<sds_match>{{key_in_base64url}}=*)(?:["'']|\z)'
rules:
  - id: private-key
    name: Private key
    description: A PKCS#8, EC or DSA key in PEM, also with escaped line breaks, cut off at either end, or as bare base64.
    precedence: generic
    forms:
      - pattern: '-----BEGIN (?:(?:EC|DSA|ECDSA|ED25519|ENCRYPTED|ANY) )?PRIVATE KEY{{body}}'
      - pattern: '(?:[A-Za-z0-9+/]{16,}{{line_break}}+)+(?:[A-Za-z0-9+/=]+{{line_break}}*)?-----END [A-Z ]*PRIVATE KEY-----'
        not_after: '(?:-----|: [^\n]*){{line_break}}+|-----\\'
      # The DER header of PKCS#8 for RSA, P-256 and Ed25519, of PKCS#1 and of SEC 1.
      - pattern: '\b(?:MII[A-Za-z0-9+/]{3}IBA(?:DANBgkqhkiG9w0BAQEFAAS|AKCA)|MIGHAgEAMBMGByqGSM49|MC4CAQAwBQYDK2V|MHcCAQEEI)[A-Za-z0-9+/]{16,}(?:{{line_break}}+[A-Za-z0-9+/]{16,})*=*'
    matches:
      - "could not load «-----BEGIN PRIVATE KEY-----\nbWFkZSB1cCwgbm90IGEga2V5\nIG5vdA==\n-----END PRIVATE KEY-----» from mount"
      - 'key «-----BEGIN EC PRIVATE KEY-----\nbWFkZSB1cCwgbm90IGEga2V5\nIG5vdC» (truncated)'
      - "05:06:07 stdout «-----BEGIN PRIVATE KEY-----\n05:06:07 stdout bWFkZSB1cA==\n05:06:07 stdout -----END PRIVATE KEY-----»"
      - "tail: «bWFkZSB1cCwgbm90IGEga2V5\nIG5vdA==\n-----END PRIVATE KEY-----» read"
      - 'der «MC4CAQAwBQYDK2VmadeupmadeupmadeupmadeupmadeupAAAA» read'
    ignores:
      'expected -----BEGIN PRIVATE KEY----- at the start': the header alone
      '-----BEGIN PUBLIC KEY----- bWFkZSB1cCwgbm90IGEga2V5 -----END PUBLIC KEY-----': a public key

  - id: rsa-private-key
    name: RSA private key
    description: A PKCS#1 key in PEM, encrypted or not.
    aliases: [RSA Private Key Scanner, hH0QoqerTWSDsqk2QLgQpg]
    pattern: '-----BEGIN RSA PRIVATE KEY{{body}}'
    matches:
      - "«-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\nbWFkZSB1cCwgbm90IGEga2V5\n-----END RSA PRIVATE KEY-----»"
      - 'key «-----BEGIN RSA PRIVATE KEY----- bWFkZSB1cCwgbm90IGEga2V5 bWFkZSB1cCwgbm90IGEga2V5» was cut off'
    ignores: {'-----BEGIN RSA PUBLIC KEY----- bWFkZSB1cCwgbm90IGEga2V5': a public key}

  - id: ssh-private-key
    name: SSH private key
    description: A key in the format of OpenSSH or PuTTY.
    aliases: [SSH Key Scanner, A0fNRj-TQ06KnRznwcQpdQ]
    forms:
      - pattern: '-----BEGIN OPENSSH PRIVATE KEY{{body}}'
      - pattern: '\bb3BlbnNzaC1rZXktdjE[A-Za-z0-9+/]{16,}(?:{{line_break}}+[A-Za-z0-9+/]{16,})*=*'
      - pattern: 'Private-Lines: [0-9]+(?:{{line_break}}+[A-Za-z0-9+/=]+)+?{{line_break}}+Private-MAC: [0-9a-f]+'
    matches: ["«-----BEGIN OPENSSH PRIVATE KEY-----\nbWFkZSB1cCwgbm90IGEga2V5\n-----END OPENSSH PRIVATE KEY-----»"]
    ignores: {'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAImadeup': a public key}

  - id: pgp-private-key
    name: PGP private key
    description: An armoured OpenPGP secret key.
    aliases: [PGP Private Key Scanner, 7gPGTneLSaK9xCbvtRIP2Q]
    pattern: '-----BEGIN PGP PRIVATE KEY BLOCK{{body}}'
    matches: ["«-----BEGIN PGP PRIVATE KEY BLOCK-----\nVersion: 2.4\n\nbWFkZSB1cCwgbm90IGEga2V5\n=made\n-----END PGP PRIVATE KEY BLOCK-----»"]
    ignores: {'-----BEGIN PGP PUBLIC KEY BLOCK----- bWFkZSB1cCwgbm90IGEga2V5': a public key}

  - id: json-web-token
    name: JSON Web Token
    description: A signed, unsigned or encrypted JWT, expired, cut off or not.
    aliases: [JSON Web Token Scanner, Generic JSON Web Token Scanner, 9osY3xc9Q7ONAV0zw9Uz4A]
    pattern: 'eyJ{{base64url}}{10,}={0,2}\.\.?{{base64url}}{3,}(?:={0,2}\.{{base64url}}+){0,3}'
    matches:
      - 'got «eyJhbGciOiJub25lIn0.eyJzdWIiOiJtYWRldXAifQ.madeup» back'
      - 'sealed «eyJhbGciOiJkaXIifQ..madeup.madeup.madeup».'
    ignores: {'eyJhbGciOiJub25lIn0': a header alone}

  - id: json-web-key
    name: Private member of a JSON Web Key
    description: A key's worth of base64url under `d`, `p`, `q`, `dp`, `dq`, `qi` or `k`. The public members stay.
    precedence: catchall
    forms:
      - {fields: [^d, ^p, ^q, ^dp, ^dq, ^qi], pattern: '\A{{base64url}}{42,}=*\z'}
      - {fields: [^k], pattern: '\A{{key_in_base64url}}=*\z'}
      # In text, `kty` must stand before the member or after it.
      - {pattern: '{{private_member}}', keywords: ["kty:", "kty'", 'kty"'], proximity: 5000}
      - pattern: '{{private_member}}(?:,\s*["'']?[\w#]+["'']?: ?(?:["''][^"'']*["'']|\[[^\[\]]*\]|true|false)){0,16},\s*["'']?kty\b'
    # Hashes, slugs and names are in one case or made of words.
    unless: ['[^a-z]*|[^A-Z]*|(?:[A-Za-z][a-z]+[0-9]{0,4}[_-]?)+|eyJ.*']
    matches:
      - '{"kty":"EC","x":"publicPUBLIC0publicPUBLIC1publicPUBLIC2publ","d":"«madeupMADEUP0madeupMADEUP1madeupMADEUP2made»"}'
      - "loaded {'k': '«madeupMADEUP0madeupMAD»', 'kty': 'oct'}"
    ignores:
      '{"d":"M10 10 H 90","q":"HowToResetTheRouterNow","k":"4c0fdaa8b6341bfdeca5f18f7837462c"}': a path, a query and a hash

  - id: paseto-token
    name: PASETO token
    description: A local or public token of versions 1 to 4.
    pattern: '\bv[1-4]\.(?:local|public)\.{{base64url}}{40,}(?:\.{{base64url}}+)?'
    matches: ['«v4.local.madeupmadeupmadeupmadeupmadeupmadeupmadeup»']
    ignores: {'v2.public.orders': a topic}

  - id: age-secret-key
    name: age secret key
    description: The identity that opens files encrypted with age or SOPS.
    pattern: 'AGE-SECRET-KEY-1[0-9A-Z]{58}'
    matches: ['«AGE-SECRET-KEY-1MADEUPMADEUPMADEUPMADEUPMADEUPMADEUPMADEUPMADEUPMADEUPMADE»']
    ignores: {'AGE-SECRET-KEY-1...': no key}

  - id: extended-private-key
    name: BIP 32 extended private key
    description: The root of a cryptocurrency wallet.
    pattern: '\b[xyzt]prv[1-9A-HJ-NP-Za-km-z]{107}\b'
    matches: ['«xprvmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeupmadeu»']
    ignores: {'xprv9s21': too short}
