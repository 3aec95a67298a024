policies:
  scrub:
    filter:
      drop: [{name: health-checks, when: 'path:"/healthz"'}]
    processors:
      - mask:
          - {field: user.born, method: start_of_year}
      - scan:
          rules:
            - pattern: {library: default}
            - name: Employee id
              pattern: {regex: 'EMP-(?P<site>[A-Z]{2})-\d{6}'}
              keywords: {include: [employee]}
              on_match: {template: 'EMP-{g1}-******'}
