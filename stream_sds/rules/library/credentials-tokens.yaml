category: credentials
sets: [secrets]
fragments:
  base64url: '[A-Za-z0-9_-]'
rules:
  - id: json-web-token
    name: JSON Web Token
    description: A signed, unsigned or encrypted JWT, expired or not.
    aliases: [JSON Web Token Scanner, 9osY3xc9Q7ONAV0zw9Uz4A]
    pattern: 'eyJ{{base64url}}{10,}\.{{base64url}}+(?:\.{{base64url}}+)*'
    matches: ['got «eyJhbGciOiJub25lIn0.eyJzdWIiOiJtYWRldXAifQ.madeup» back']
    ignores: {'eyJhbGciOiJub25lIn0': a header alone}
