"""Where the sensitive data is, by field, and a policy that masks it. No value leaves here."""
