# Birth dates become 1 January, fields that hold a URL are removed, and names are replaced.
#
#   stream-sds scan -c examples/award-winners.yaml examples/award-winners.csv
policies:
  winners:
    processors:
      - mask:
          - {field: date_of_birth, method: start_of_year}
          - {field: $, search: recursive, match: {regex: '^https?://'}, method: remove}
          - {field: person, method: replace, value: Name is masked}

tests:
  - name: a winner can no longer be told from the others of that year
    input:
      year: 1998
      award: Best Director
      person: Sample Winner
      date_of_birth: 1954-08-16
      biography: https://example.org/people/1
    expect:
      output: {year: 1998, award: Best Director, person: Name is masked, date_of_birth: 1954-01-01}
  - name: a birth date that cannot be read is hidden whole
    input: {date_of_birth: late summer of 1954}
    expect:
      output: {date_of_birth: "[REDACTED:mask]"}
