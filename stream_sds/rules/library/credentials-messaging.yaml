# Chat, mail, social networks, identity and office tools.
category: credentials
sets: [secrets]
fragments:
  uuid: '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}'
rules:
  - id: slack-bot-token
    name: Slack bot token
    description: The token of an app's bot user.
    aliases: [Slack Access Token Scanner, ozSqFSGnQaur3HfiS3BTaQ]
    pattern: 'xoxb-[0-9]+-[A-Za-z0-9-]{16,}'
    matches: ['«xoxb-000000-madeup0madeup0ma»']
    ignores: {'xoxb-000000-ma': too short}

  - id: slack-user-token
    name: Slack user token
    description: A user, workspace, session or legacy token.
    aliases: [Slack Access Token Scanner, ozSqFSGnQaur3HfiS3BTaQ]
    pattern: '\bxox[parsoc]-[0-9]+-[A-Za-z0-9-]{16,}'
    matches: ['«xoxp-0-madeup0madeup0ma»']
    ignores: {'xoxp-0-madeup0': too short}

  - id: slack-app-level-token
    name: Slack app-level token
    description: A token for Socket Mode.
    pattern: 'xapp-[0-9]-[A-Z0-9]{8,}-[0-9]{8,}-[A-Za-z0-9]{32,}'
    matches: ['«xapp-1-MADEUP0M-00000000-madeup0madeup0madeup0madeup0made»']
    ignores: {'xapp-1-MADEUP0': too short}

  - id: slack-rotating-token
    name: Slack rotating token
    description: An expiring access token or its refresh token.
    pattern: '\bxoxe(?:\.xox[bp])?-[0-9]-[A-Za-z0-9-]{40,}'
    matches: ['«xoxe-1-madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'xoxe-1-madeup0': too short}

  - id: slack-session-cookie
    name: Slack session cookie
    description: The cookie that goes with a browser's token.
    pattern: 'xoxd-[A-Za-z0-9%+/]{40,}=*'
    matches: ['«xoxd-madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'xoxd-madeup0ma': too short}

  - id: slack-webhook
    name: Slack webhook
    description: The secret path of an incoming webhook, workflow or trigger.
    aliases: [Slack Webhook Secret Scanner, wE1yJHDMRfqK91asu9uvaw]
    pattern: '\bhooks\.slack\.com/(?:services|workflows|triggers)/(?P<sds_match>[A-Z0-9]+/[A-Za-z0-9/]{20,})'
    matches: ['hooks.slack.com/services/«MADEUP/madeup0madeup0madeup»']
    ignores: {'hooks.slack.com/services/MADEUP/madeup0': too short}

  - id: discord-bot-token
    name: Discord bot token
    description: A bot's id, a time and a signature.
    pattern: '\b[MNO][DTjz][A-Za-z0-9]{22,25}\.[\w-]{6}\.[\w-]{27,}'
    matches: ['«MDmadeup0madeup0madeup0m.madeup.madeup0madeup0madeup0madeup»']
    ignores: {'MDmadeup0madeu': too short}

  - id: discord-webhook
    name: Discord webhook
    description: The token of a channel's webhook.
    pattern: 'discord(?:app)?\.com/api/(?:v[0-9]+/)?webhooks/[0-9]{17,}/(?P<sds_match>[\w-]{60,})'
    matches: ['discord.com/api/webhooks/00000000000000000/«madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'discord.com/api/webhooks/00000000000000000/madeup0madeup0': too short}

  - id: microsoft-teams-webhook
    name: Microsoft Teams webhook
    description: The secret path of an incoming webhook.
    pattern: 'webhook\.office\.com/webhookb2/(?P<sds_match>[\w@/-]{80,})'
    matches: ['webhook.office.com/webhookb2/«madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0mad»']
    ignores: {'webhook.office.com/webhookb2/madeup0madeup0': too short}

  - id: telegram-bot-token
    name: Telegram bot token
    description: A bot's id and its secret, also inside an API URL.
    pattern: '[0-9]{8,12}:AA[\w-]{33,}'
    matches: ['«00000000:AAmadeup0madeup0madeup0madeup0madeu»']
    ignores: {'00000000:AAmad': too short}

  - id: zapier-webhook
    name: Zapier webhook
    description: The secret path of a catch hook.
    pattern: '\bhooks\.zapier\.com/hooks/catch/(?P<sds_match>[0-9]{4,}/[A-Za-z0-9]{6,})'
    matches: ['hooks.zapier.com/hooks/catch/«0000/madeup»']
    ignores: {'hooks.zapier.com/hooks/catch/0000/mad': too short}

  - id: feishu-webhook
    name: Feishu webhook
    description: The secret path of a Feishu or Lark bot.
    pattern: '\bopen-apis/bot/v2/hook/(?P<sds_match>{{uuid}})'
    matches: ['open-apis/bot/v2/hook/«0badc0de-0bad-0bad-0bad-0badc0de0bad»']
    ignores: {'open-apis/bot/v2/hook/0badc0de-0bad-': too short}

  - id: twilio-api-key
    name: Twilio API key
    description: The SID of an API key.
    aliases: [Twilio API Key Scanner, cFGYTn4pTIiF7tUCCDhw4A]
    pattern: '\bSK[0-9a-f]{32}\b'
    matches: ['«SK0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'SK0badc0de0bad': too short}

  - id: twilio-auth-token
    name: Twilio auth token
    description: Thirty-two hex digits after its name.
    aliases: [Twilio Auth Token Scanner]
    pattern: '\b[0-9a-f]{32}\b'
    keywords: [twilio auth token, twilio token]
    proximity: 50
    matches: ['twilio auth token «0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'ref 0badc0de0badc0de0badc0de0badc0de': no keyword}

  - id: twilio-api-secret
    name: Twilio API secret
    description: Thirty-two characters after its name.
    aliases: [Twilio API Secret Scanner]
    pattern: '\b[A-Za-z0-9]{32}\b'
    keywords: [twilio api secret, twilio secret, twilio api key secret]
    proximity: 50
    matches: ['twilio api secret «madeup0madeup0madeup0madeup0made»']
    ignores: {'ref madeup0madeup0madeup0madeup0made': no keyword}

  - id: twilio-access-token
    name: Twilio access token
    description: A JWT for a client SDK, known by its content type.
    aliases: [Twilio Access Token Scanner]
    pattern: '\beyJ[\w-]*(?:dHdpbGlvLWZwYT|R3aWxpby1mcGE7|0d2lsaW8tZnBh)[\w-]*\.[\w-]{20,}\.[\w-]{20,}'
    matches: ['«eyJdHdpbGlvLWZwYT.madeup0madeup0madeup.madeup0madeup0madeup»']
    ignores: {'eyJdHdpbGlvLWZ': too short}

  - id: sendgrid-api-key
    name: SendGrid API key
    description: A key that sends mail.
    aliases: [SendGrid API Key Scanner, Send Grid API Token Scanner, la8TI0NQT9Gi-NnTjgHsnw]
    pattern: '\bSG\.[\w-]{20,24}\.[\w-]{40,}'
    matches: ['«SG.madeup0madeup0madeup.madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'SG.madeup0made': too short}

  - id: mailchimp-api-key
    name: Mailchimp API key
    description: Hex digits and the account's data centre.
    aliases: [Mailchimp API Key Scanner, iWEOhW0JSRuWToJ7FnQ4dA]
    pattern: '\b[0-9a-f]{32}-us[0-9]{1,2}\b'
    matches: ['«0badc0de0badc0de0badc0de0badc0de-us0»']
    ignores: {'0badc0de0badc0': too short}

  - id: mailgun-api-key
    name: Mailgun API key
    description: A private key in the older format.
    aliases: [Mailgun API Key Scanner, bBJ6S21qTGyc3XL5ZV6-ag]
    pattern: '\bkey-[a-z0-9]{32}\b'
    matches: ['«key-madeup0madeup0madeup0madeup0made»']
    ignores: {'key-madeup0mad': too short}

  - id: mailgun-api-key-v2
    name: Mailgun API key v2
    description: Three groups of hex digits.
    aliases: [Mailgun API Key v2 Scanner]
    pattern: '\b[0-9a-f]{32}-[0-9a-f]{8}-[0-9a-f]{8}\b'
    matches: ['«0badc0de0badc0de0badc0de0badc0de-0badc0de-0badc0de»']
    ignores: {'0badc0de0badc0': too short}

  - id: brevo-key
    name: Brevo key
    description: An API or SMTP key.
    pattern: '\bx(?:key|smtp)sib-[0-9a-f]{64}-[A-Za-z0-9]{16}'
    matches: ['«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»']
    ignores: {'xkeysib-0badc0': too short}

  - id: resend-api-key
    name: Resend API key
    description: A key that sends mail.
    pattern: '\bre_[A-Za-z0-9]{8}_[A-Za-z0-9]{24}\b'
    matches: ['«re_madeup0m_madeup0madeup0madeup0mad»']
    ignores: {'re_madeup0m_ma': too short}

  - id: mailersend-api-token
    name: MailerSend API token
    description: A token that sends mail.
    pattern: '\bmlsn\.[0-9a-f]{64}'
    matches: ['«mlsn.0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'mlsn.0badc0de0': too short}

  - id: klaviyo-private-key
    name: Klaviyo private key
    description: A key for the server-side API.
    pattern: '\bpk_[0-9a-f]{34}\b'
    matches: ['«pk_0badc0de0badc0de0badc0de0badc0de0b»']
    ignores: {'pk_0badc0de0ba': too short}

  - id: hubspot-private-app-token
    name: HubSpot private app token
    description: A token for one account.
    pattern: '\bpat-(?:na|eu|ap)[0-9]-{{uuid}}'
    matches: ['«pat-na1-0badc0de-0bad-0bad-0bad-0badc0de0bad»']
    ignores: {'pat-na1-0badc0': too short}

  - id: intercom-access-token
    name: Intercom access token
    description: The base64 of a token that starts with `tok:`.
    aliases: [Intercom Access Token Scanner]
    pattern: 'dG9rO[A-Za-z0-9+/]{50,}=*'
    matches: ['«dG9rOmadeup0madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'dG9rOmadeup0ma': too short}

  - id: salesforce-access-token
    name: Salesforce access token
    description: An organization's id and a session.
    pattern: '\b00D[A-Za-z0-9]{12,15}![\w.]{80,}'
    matches: ['«00Dmadeup0madeu!madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0mad»']
    ignores: {'00Dmadeup0made': too short}

  - id: salesforce-refresh-token
    name: Salesforce refresh token
    description: A connected app's long-lived token.
    pattern: '\b5Aep[\w.]{60,}=*'
    matches: ['«5Aepmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'5Aepmadeup0mad': too short}

  - id: zoho-oauth-token
    name: Zoho OAuth token
    description: An access or refresh token.
    pattern: '\b1000\.[0-9a-f]{32}\.[0-9a-f]{32}'
    matches: ['«1000.0badc0de0badc0de0badc0de0badc0de.0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'1000.0badc0de0': too short}

  - id: facebook-access-token
    name: Facebook access token
    description: A user, page or WhatsApp token for the Graph API.
    aliases: [Facebook Access Token Scanner, ie1ReqxXR5WaAsdIedNT-A]
    pattern: '\bEAA[B-Za-z][A-Za-z0-9]{70,}'
    matches: ['«EAAmmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0»']
    ignores: {'EAAmmadeup0mad': too short}

  - id: instagram-access-token
    name: Instagram access token
    description: A token for the Instagram API.
    aliases: [Instagram Token Scanner, 0VhCLYz8ToS9w6CFgFa6lw]
    pattern: '\bIG(?:QV|QW|AA)[\w-]{80,}'
    matches: ['«IGQVmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0mad»']
    ignores: {'IGQVmadeup0mad': too short}

  - id: twitter-bearer-token
    name: Twitter bearer token
    description: An app-only token for the X API.
    aliases: [Twitter Bearer Token Scanner]
    pattern: '\bA{19,22}[B-Za-z0-9][A-Za-z0-9%]{20,}(?:%3D|=)[A-Za-z0-9]{40,}'
    matches: ['«AAAAAAAAAAAAAAAAAAAmmadeup0madeup0madeup=madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'AAAAAAAAAAAAAA': too short}

  - id: twitter-secret
    name: Twitter secret
    description: A consumer or access token secret, after its name.
    aliases: [Twitter Secret Scanner, gn0Eb2qDSUueJuQgqjdGGQ]
    pattern: '\b[A-Za-z0-9]{35,50}\b'
    keywords: [twitter secret, twitter api secret, twitter consumer secret, twitter access token secret]
    proximity: 50
    matches: ['twitter secret «madeup0madeup0madeup0madeup0madeup0»']
    ignores: {'ref madeup0madeup0madeup0madeup0madeup0': no keyword}

  - id: linkedin-client-secret
    name: LinkedIn client secret
    description: An app's secret in the newer format.
    aliases: [LinkedIn Secret Scanner, dcTsD5wgT9CP_e70dFEpkQ]
    pattern: 'WPL_AP[01]\.[A-Za-z0-9]{16}\.[A-Za-z0-9+/]{6}=='
    matches: ['«WPL_AP0.madeup0madeup0ma.madeup==»']
    ignores: {'WPL_AP0.madeup': too short}

  - id: linkedin-legacy-secret
    name: LinkedIn legacy secret
    description: An older secret of 16 characters, after its name.
    aliases: [LinkedIn Secret Scanner, dcTsD5wgT9CP_e70dFEpkQ]
    pattern: '\b[A-Za-z0-9]{16}\b'
    keywords: [linkedin secret, linkedin client secret]
    proximity: 50
    matches: ['linkedin secret «madeup0madeup0ma»']
    ignores: {'ref madeup0madeup0ma': no keyword}

  - id: okta-api-token
    name: Okta API token
    description: A token of 42 characters, after `SSWS` or its name.
    aliases: [Okta API Token Scanner, wUOrv44TR6ibU9Na3kplUw]
    pattern: '\b00[\w-]{40,}'
    keywords: [ssws, okta token, okta api token]
    proximity: 50
    matches: ['ssws «00madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'ref 00madeup0madeup0madeup0madeup0madeup0madeu': no keyword}

  - id: ory-token
    name: Ory token
    description: An access token, refresh token, session token or API key.
    pattern: '\bory_(?:at|rt|ac|st|pat|wak)_[\w.-]{31,}[\w-]'
    matches: ['«ory_at_madeup0madeup0madeup0madeup0madm»']
    ignores: {'ory_at_madeup0': too short}

  - id: notion-token
    name: Notion token
    description: An integration's token.
    pattern: '\b(?:ntn_[A-Za-z0-9]{46,}|secret_[A-Za-z0-9]{43}\b)'
    matches: ['«ntn_madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'ntn_madeup0mad': too short}

  - id: linear-token
    name: Linear token
    description: An API key or OAuth token.
    pattern: '\blin_(?:api|oauth)_[A-Za-z0-9]{40,}'
    matches: ['«lin_api_madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'lin_api_madeup': too short}

  - id: figma-access-token
    name: Figma access token
    description: A personal token.
    pattern: 'figd_[\w-]{40,}'
    matches: ['«figd_madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'figd_madeup0ma': too short}

  - id: dropbox-access-token
    name: Dropbox access token
    description: A short-lived token.
    pattern: '\bsl\.(?:u\.)?[\w-]{130,}'
    matches: ['«sl.madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'sl.madeup0made': too short}

  - id: asana-personal-access-token
    name: Asana personal access token
    description: A user's id, a token's id and a secret.
    pattern: '\b[12]/[0-9]{16}(?:/[0-9]{16})?:[0-9a-f]{32}'
    matches: ['«1/0000000000000000:0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'1/000000000000': too short}

  - id: trello-token
    name: Trello token
    description: A user's token.
    pattern: '\bATTA[0-9a-fA-F]{72}\b'
    matches: ['«ATTA0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'ATTA0badc0de0b': too short}

  - id: typeform-access-token
    name: Typeform access token
    description: A personal token.
    pattern: '\btfp_\w{50,}'
    matches: ['«tfp_madeup0madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'tfp_madeup0mad': too short}

  - id: contentful-access-token
    name: Contentful access token
    description: A personal token for the management API.
    pattern: 'CFPAT-[\w-]{43,}'
    matches: ['«CFPAT-madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'CFPAT-madeup0m': too short}

  - id: adobe-client-secret
    name: Adobe client secret
    description: The secret of a Developer Console project.
    pattern: '\bp8e-[\w-]{32,}'
    matches: ['«p8e-madeup0madeup0madeup0madeup0made»']
    ignores: {'p8e-madeup0mad': too short}

  - id: frame-io-developer-token
    name: Frame.io developer token
    description: A token for the API.
    pattern: 'fio-u-[\w-]{64,}'
    matches: ['«fio-u-madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'fio-u-madeup0m': too short}
