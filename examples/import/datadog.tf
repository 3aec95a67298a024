# An Observability Pipelines scanner. Try: stream-sds import datadog examples/import/datadog.tf
data "datadog_sensitive_data_scanner_standard_pattern" "aws" {
  filter = "AWS Access Key ID Scanner"
}

data "datadog_sensitive_data_scanner_standard_pattern" "ssn" {
  filter = "US Social Security Number Scanner"
}

resource "datadog_observability_pipeline" "logs" {
  name = "logs"

  config {
    processor_group {
      id      = "compliance"
      enabled = true
      include = "*"
      inputs  = ["agent"]

      processor {
        id      = "redact"
        enabled = true
        include = "*"

        sensitive_data_scanner {
          rule {
            name = "AWS key id"
            tags = []
            pattern {
              library {
                id                       = data.datadog_sensitive_data_scanner_standard_pattern.aws.id
                use_recommended_keywords = false
              }
            }
            scope {
              all = true
            }
            on_match {
              redact {
                replace = "***"
              }
            }
          }

          rule {
            name = "US SSN"
            tags = []
            pattern {
              library {
                id                       = data.datadog_sensitive_data_scanner_standard_pattern.ssn.id
                use_recommended_keywords = true
              }
            }
            scope {
              all = true
            }
            on_match {
              redact {
                replace = "***"
              }
            }
          }
        }
      }
    }
  }
}
