# A table goes from S3 to S3, with email addresses in any column, and codes such as 123-456,
# replaced by *****. Credentials come from the usual AWS variables, profile or role.
#
#   stream-sds scan -c examples/customers.yaml s3://raw/customers/ --output s3://clean/customers/
#
# Or, without S3:
#
#   stream-sds scan -c examples/customers.yaml examples/customers.csv
policies:
  customers:
    processors:
      - scan:
          rules:
            - pattern: {library: email}
              on_match: &stars {redact: {replace: "*****"}}
            - name: Loyalty code
              pattern: {regex: '\d{3}-\d{3}'}
              on_match: *stars
