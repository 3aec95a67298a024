# A Cribl pipeline. Try: stream-sds import cribl examples/import/cribl.yml
functions:
  - id: mask
    filter: sourcetype=='business_event'
    conf:
      rules:
        - matchRegex: /(social=)(\d+)/g
          replaceExpr: "`${g1}${C.Mask.md5(g2)}`"
      fields: [_raw]
