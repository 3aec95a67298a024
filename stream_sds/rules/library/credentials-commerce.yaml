# Payments, shops and shipping.
category: credentials
sets: [secrets]
fragments:
  uuid: '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}'
rules:
  - id: stripe-secret-key
    name: Stripe secret key
    description: A live, test or organization key; Clerk and Paystack use the same shape.
    aliases: [Stripe Secret API Key Scanner, Stripe API Key Scanner, S0j4p-aLSMmV2Qd6q53_jA]
    pattern: '\bsk_(?:live|test|org_live|org_test)_[A-Za-z0-9]{16,}'
    matches: ['«sk_live_madeup0madeup0ma»']
    ignores: {'sk_live_madeup': too short}

  - id: stripe-restricted-key
    name: Stripe restricted key
    description: A key with chosen permissions.
    aliases: [Stripe Restricted API Key Scanner, 0Ir-CDzMQQ2i9BfsFkW9Mg]
    pattern: '\brk_(?:live|test)_[A-Za-z0-9]{16,}'
    matches: ['«rk_live_madeup0madeup0ma»']
    ignores: {'rk_live_madeup': too short}

  - id: webhook-signing-secret
    name: Webhook signing secret
    description: The secret of a Stripe or Standard Webhooks endpoint.
    pattern: 'whsec_[A-Za-z0-9+/]{24,}=*'
    matches: ['«whsec_madeup0madeup0madeup0mad»']
    ignores: {'whsec_madeup0m': too short}

  - id: stripe-client-secret
    name: Stripe client secret
    description: The secret that completes a payment or setup intent.
    pattern: '\b(?:pi|seti)_[A-Za-z0-9]{24}_secret_[A-Za-z0-9]{24,}'
    matches: ['«pi_madeup0madeup0madeup0mad_secret_madeup0madeup0madeup0mad»']
    ignores: {'pi_madeup0made': too short}

  - id: square-access-token
    name: Square access token
    description: A personal or OAuth token in the older format.
    aliases: [Square Access Token Scanner, aG7pEdjWRQq3DJDDirhLlQ]
    pattern: 'sq0atp-[\w-]{22,}'
    matches: ['«sq0atp-madeup0madeup0madeup0m»']
    ignores: {'sq0atp-madeup0': too short}

  - id: square-oauth-token
    name: Square OAuth token
    description: A token in the newer format.
    aliases: [Square Access Token Scanner, aG7pEdjWRQq3DJDDirhLlQ]
    pattern: '\bEAAA[\w-]{60}\b'
    matches: ['«EAAAmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'EAAAmadeup0mad': too short}

  - id: square-oauth-secret
    name: Square OAuth secret
    description: An application's secret.
    aliases: [Square OAuth Secret Scanner, l264G1wUQ4mY0wKp6y7m7g]
    pattern: 'sq0cs[pb]-[\w-]{43,}'
    matches: ['«sq0csp-madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'sq0csp-madeup0': too short}

  - id: braintree-access-token
    name: Braintree access token
    description: A PayPal Braintree merchant's token.
    aliases: [Paypal Braintree Access Token Scanner, A1Xhx8cuQ1-kVylk7CisDQ]
    pattern: '\baccess_token\$(?:production|sandbox)\$[a-z0-9]{16}\$[0-9a-f]{32}'
    matches: ['«access_token$production$madeup0madeup0ma$0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'access_token$p': too short}

  - id: paypal-access-token
    name: PayPal access token
    description: An OAuth token for the REST API.
    pattern: 'A21AA[\w-]{80,}'
    matches: ['«A21AAmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0mad»']
    ignores: {'A21AAmadeup0ma': too short}

  - id: checkout-com-secret-key
    name: Checkout.com secret key
    description: A production or sandbox key.
    aliases: [Checkout.com API Secret Key Scanner, Checkout.com Secret Scanner, -EJOOrU3R2CAuFGTH42FSQ]
    pattern: '\bsk_(?:(?:sbox_)?[a-z2-7]{26}[a-z2-7*#$=]|(?:test_)?{{uuid}})'
    matches: ['«sk_madeupmadeupmadeupmadeupmam»']
    ignores: {'sk_madeupmadeu': too short}

  - id: paddle-api-key
    name: Paddle API key
    description: A live or sandbox key.
    pattern: '\bpdl_(?:live|sdbx)_apikey_[a-z0-9]{26}_[A-Za-z0-9]{22}_[A-Za-z0-9]{3}'
    matches: ['«pdl_live_apikey_madeup0madeup0madeup0madeu_madeup0madeup0madeup0m_mad»']
    ignores: {'pdl_live_apike': too short}

  - id: paddle-webhook-secret
    name: Paddle webhook secret
    description: The secret of a notification destination.
    pattern: 'pdl_ntfset_[A-Za-z0-9]{26}_[A-Za-z0-9+/]{32,}'
    matches: ['«pdl_ntfset_madeup0madeup0madeup0madeu_madeup0madeup0madeup0madeup0made»']
    ignores: {'pdl_ntfset_mad': too short}

  - id: plaid-access-token
    name: Plaid access token
    description: A token for a linked bank account.
    pattern: '\baccess-(?:production|development|sandbox)-{{uuid}}'
    matches: ['«access-production-0badc0de-0bad-0bad-0bad-0badc0de0bad»']
    ignores: {'access-product': too short}

  - id: razorpay-key-id
    name: Razorpay key id
    description: The id of a live or test key.
    pattern: '\brzp_(?:live|test)_[A-Za-z0-9]{14}\b'
    matches: ['«rzp_live_madeup0madeup0»']
    ignores: {'rzp_live_madeu': too short}

  - id: flutterwave-secret-key
    name: Flutterwave secret key
    description: A live or test key.
    pattern: 'FLWSECK(?:_TEST)?-[0-9a-f]{32}(?:-[0-9a-z]+)?-X'
    matches: ['«FLWSECK-0badc0de0badc0de0badc0de0badc0de-X»']
    ignores: {'FLWSECK-0badc0': too short}

  - id: mercado-pago-access-token
    name: Mercado Pago access token
    description: A production token.
    pattern: 'APP_USR-[0-9]{10,}-[0-9]{6}-[0-9a-f]{32}-[0-9]{6,}'
    matches: ['«APP_USR-0000000000-000000-0badc0de0badc0de0badc0de0badc0de-000000»']
    ignores: {'APP_USR-000000': too short}

  - id: midtrans-server-key
    name: Midtrans server key
    description: A production or sandbox key.
    pattern: '\b(?:SB-)?Mid-server-[\w-]{20,}'
    matches: ['«Mid-server-madeup0madeup0madeup»']
    ignores: {'Mid-server-mad': too short}

  - id: xendit-secret-key
    name: Xendit secret key
    description: A production or development key.
    pattern: '\bxnd_(?:production|development)_[A-Za-z0-9+/]{30,}'
    matches: ['«xnd_production_madeup0madeup0madeup0madeup0ma»']
    ignores: {'xnd_production': too short}

  - id: shopify-access-token
    name: Shopify access token
    description: An Admin API, custom app or private app token.
    aliases: [Shopify Access Token Scanner, eesmw5BiSjqZG8vxyW8Wjg]
    pattern: '\bshp(?:at|ca|pa)_[0-9a-fA-F]{32}'
    matches: ['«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»']
    ignores: {'shpat_0badc0de': too short}

  - id: shopify-shared-secret
    name: Shopify shared secret
    description: An app's secret.
    aliases: [Shopify Access Secret Scanner, Shopify Shared Secret Scanner, d_O_6F5NRVqcXS1SGy479g]
    pattern: 'shpss_[0-9a-fA-F]{32}'
    matches: ['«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»']
    ignores: {'shpss_0badc0de': too short}

  - id: woocommerce-consumer-secret
    name: WooCommerce consumer secret
    description: The secret of a REST API key.
    pattern: '\bcs_[0-9a-f]{40}\b'
    matches: ['«cs_0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'cs_0badc0de0ba': too short}

  - id: shippo-api-token
    name: Shippo API token
    description: A live or test token.
    pattern: 'shippo_(?:live|test)_[0-9a-f]{40}'
    matches: ['«shippo_live_0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'shippo_live_0b': too short}

  - id: easypost-api-key
    name: EasyPost API key
    description: A production or test key.
    pattern: '\bEZ[AT]K[A-Za-z0-9]{54}\b'
    matches: ['«EZAKmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'EZAKmadeup0mad': too short}

  - id: duffel-access-token
    name: Duffel access token
    description: A live or test token.
    pattern: 'duffel_(?:live|test)_[\w-]{43,}'
    matches: ['«duffel_live_madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'duffel_live_ma': too short}
