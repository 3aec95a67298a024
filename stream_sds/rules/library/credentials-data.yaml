# Databases, data platforms and model providers.
category: credentials
sets: [secrets]
fragments:
  uuid: '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}'
rules:
  - id: confluent-cloud-api-secret
    name: Confluent Cloud API secret
    description: The secret of a Kafka or Cloud API key.
    pattern: '\bcflt[A-Za-z0-9+/]{60,}'
    matches: ['«cfltmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'cfltmadeup0mad': too short}

  - id: databricks-personal-access-token
    name: Databricks personal access token
    description: A workspace token.
    aliases: [Databricks Personal Access Token Scanner, hKkJD724Q-yDzGaXQI10Cg]
    pattern: '\bdapi[0-9a-f]{32}(?:-[0-9])?\b'
    matches: ['«dapi0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'dapi0badc0de0b': too short}

  - id: databricks-oauth-secret
    name: Databricks OAuth secret
    description: A service principal's secret.
    pattern: '\bdose[0-9a-f]{32}\b'
    matches: ['«dose0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'dose0badc0de0b': too short}

  - id: aiven-password
    name: Aiven password
    description: A service user's password.
    pattern: 'AVNS_[\w-]{16,}'
    matches: ['«AVNS_madeup0madeup0ma»']
    ignores: {'AVNS_madeup0ma': too short}

  - id: planetscale-password
    name: PlanetScale password
    description: A branch's password.
    pattern: 'pscale_pw_[\w-]{32,}'
    matches: ['«pscale_pw_madeup0madeup0madeup0madeup0made»']
    ignores: {'pscale_pw_made': too short}

  - id: planetscale-token
    name: PlanetScale token
    description: A service or OAuth token.
    pattern: 'pscale_(?:tkn|oauth)_[\w-]{32,}'
    matches: ['«pscale_tkn_madeup0madeup0madeup0madeup0made»']
    ignores: {'pscale_tkn_mad': too short}

  - id: neon-api-key
    name: Neon API key
    description: A key for the management API.
    pattern: '\bnapi_[a-z0-9]{60,}'
    matches: ['«napi_madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'napi_madeup0ma': too short}

  - id: neon-password
    name: Neon password
    description: A Postgres role's password.
    pattern: '\bnpg_[A-Za-z0-9]{12}\b'
    matches: ['«npg_madeup0madeu»']
    ignores: {'npg_madeup0': too short}

  - id: supabase-access-token
    name: Supabase access token
    description: A token for the management API.
    pattern: '\bsbp_(?:oauth_)?[0-9a-f]{40}'
    matches: ['«sbp_0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'sbp_0badc0de0b': too short}

  - id: supabase-secret-key
    name: Supabase secret key
    description: A key that bypasses row-level security.
    pattern: 'sb_secret_[\w-]{24,}'
    matches: ['«sb_secret_madeup0madeup0madeup0mad»']
    ignores: {'sb_secret_made': too short}

  - id: mongodb-atlas-service-account-secret
    name: MongoDB Atlas service account secret
    description: An OAuth client secret.
    pattern: 'mdb_sa_sk_[\w-]{30,}'
    matches: ['«mdb_sa_sk_madeup0madeup0madeup0madeup0ma»']
    ignores: {'mdb_sa_sk_made': too short}

  - id: cockroachdb-cloud-api-key
    name: CockroachDB Cloud API key
    description: A service account's key.
    pattern: 'CCDB1_[A-Za-z0-9]{22}_[A-Za-z0-9]{40}'
    matches: ['«CCDB1_madeup0madeup0madeup0m_madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'CCDB1_madeup0m': too short}

  - id: xata-api-key
    name: Xata API key
    description: A personal key.
    pattern: '\bxau_[A-Za-z0-9]{30,}'
    matches: ['«xau_madeup0madeup0madeup0madeup0ma»']
    ignores: {'xau_madeup0mad': too short}

  - id: tinybird-token
    name: Tinybird token
    description: A token for a workspace.
    pattern: '\bp\.eyJ1Ijog[\w-]{40,}\.[\w-]{20,}'
    matches: ['«p.eyJ1Ijogmadeup0madeup0madeup0madeup0madeup0madeu.madeup0madeup0madeup»']
    ignores: {'p.eyJ1Ijogmade': too short}

  - id: airtable-personal-access-token
    name: Airtable personal access token
    description: A token for the web API.
    pattern: '\bpat[A-Za-z0-9]{14}\.[0-9a-f]{64}'
    matches: ['«patmadeup0madeup0.0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'patmadeup0made': too short}

  - id: pinecone-api-key
    name: Pinecone API key
    description: A project's key.
    pattern: 'pcsk_[A-Za-z0-9]{4,}_[A-Za-z0-9]{40,}'
    matches: ['«pcsk_made_madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'pcsk_made_made': too short}

  - id: openai-api-key
    name: OpenAI API key
    description: A project, service account, admin or older user key.
    aliases: [OpenAI API Key Scanner]
    pattern: '\bsk-(?:(?:proj|svcacct|admin|None)-[\w-]{20,}|[A-Za-z0-9]{32,})'
    matches: ['«sk-proj-madeup0madeup0madeup»']
    ignores: {'sk-proj-madeup': too short}

  - id: anthropic-api-key
    name: Anthropic API key
    description: An API or admin key.
    pattern: 'sk-ant-(?:api|admin)[0-9]{2}-[\w-]{20,}'
    matches: ['«sk-ant-api00-madeup0madeup0madeup»']
    ignores: {'sk-ant-api00-m': too short}

  - id: anthropic-oauth-token
    name: Anthropic OAuth token
    description: An access, refresh or session token.
    pattern: 'sk-ant-(?:oat|ort|sid)[0-9]{2}-[\w-]{20,}'
    matches: ['«sk-ant-oat00-madeup0madeup0madeup»']
    ignores: {'sk-ant-oat00-m': too short}

  - id: hugging-face-token
    name: Hugging Face token
    description: A user or organization token.
    pattern: '\b(?:hf|api_org)_[A-Za-z0-9]{30,}'
    matches: ['«hf_madeup0madeup0madeup0madeup0ma»']
    ignores: {'hf_madeup0made': too short}

  - id: groq-api-key
    name: Groq API key
    description: A key for GroqCloud.
    pattern: '\bgsk_[A-Za-z0-9]{48,}'
    matches: ['«gsk_madeup0madeup0madeup0madeup0madeup0madeup0madeup»']
    ignores: {'gsk_madeup0mad': too short}

  - id: xai-api-key
    name: xAI API key
    description: A key for Grok models.
    pattern: '\bxai-[A-Za-z0-9]{70,}'
    matches: ['«xai-madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0»']
    ignores: {'xai-madeup0mad': too short}

  - id: perplexity-api-key
    name: Perplexity API key
    description: A key for the Sonar API.
    pattern: 'pplx-[A-Za-z0-9]{48,}'
    matches: ['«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»']
    ignores: {'pplx-madeup0ma': too short}

  - id: openrouter-api-key
    name: OpenRouter API key
    description: A key for the model gateway.
    pattern: 'sk-or-v1-[0-9a-f]{64}'
    matches: ['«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»']
    ignores: {'sk-or-v1-0badc': too short}

  - id: replicate-api-token
    name: Replicate API token
    description: A token that runs models.
    pattern: '\br8_[A-Za-z0-9]{37,}'
    matches: ['«r8_madeup0madeup0madeup0madeup0madeup0ma»']
    ignores: {'r8_madeup0made': too short}

  - id: nvidia-api-key
    name: NVIDIA API key
    description: A key for NGC and hosted models.
    pattern: 'nvapi-[\w-]{60,}'
    matches: ['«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»']
    ignores: {'nvapi-madeup0m': too short}

  - id: cerebras-api-key
    name: Cerebras API key
    description: A key for the inference API.
    pattern: '\bcsk-[a-z0-9]{48}\b'
    matches: ['«csk-madeup0madeup0madeup0madeup0madeup0madeup0madeup»']
    ignores: {'csk-madeup0mad': too short}

  - id: elevenlabs-api-key
    name: ElevenLabs API key
    description: A key for the speech API.
    pattern: '\bsk_[0-9a-f]{48}\b'
    matches: ['«sk_0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'sk_0badc0de0ba': too short}

  - id: langsmith-api-key
    name: LangSmith API key
    description: A personal token or service key.
    pattern: 'lsv2_(?:pt|sk)_[0-9a-f]{32}_[0-9a-f]{10}'
    matches: ['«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»']
    ignores: {'lsv2_pt_0badc0': too short}

  - id: langfuse-secret-key
    name: Langfuse secret key
    description: A project's key.
    pattern: 'sk-lf-{{uuid}}'
    matches: ['«sk-lf-0badc0de-0bad-0bad-0bad-0badc0de0bad»']
    ignores: {'sk-lf-0badc0de': too short}

  - id: llamacloud-api-key
    name: LlamaCloud API key
    description: A key for parsing and indexing.
    pattern: '\bllx-[A-Za-z0-9]{48,}'
    matches: ['«llx-madeup0madeup0madeup0madeup0madeup0madeup0madeup»']
    ignores: {'llx-madeup0mad': too short}

  - id: tavily-api-key
    name: Tavily API key
    description: A key for the search API.
    pattern: 'tvly-(?:dev-|prod-)?[A-Za-z0-9]{32,}'
    matches: ['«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»']
    ignores: {'tvly-madeup0ma': too short}

  - id: firecrawl-api-key
    name: Firecrawl API key
    description: A key for the crawling API, after the product's name.
    pattern: '\bfc-[0-9a-f]{32}\b'
    keywords: [firecrawl]
    proximity: 50
    matches: ['firecrawl «fc-0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'ref fc-0badc0de0badc0de0badc0de0badc0de': no keyword}

  - id: apify-api-token
    name: Apify API token
    description: A user's token.
    pattern: 'apify_api_[A-Za-z0-9]{36,}'
    matches: ['«apify_api_madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'apify_api_made': too short}

  - id: mapbox-secret-token
    name: Mapbox secret token
    description: A token with secret scopes.
    pattern: '\bsk\.eyJ1[\w-]{20,}\.[\w-]{20,}'
    matches: ['«sk.eyJ1madeup0madeup0madeup.madeup0madeup0madeup»']
    ignores: {'sk.eyJ1madeup0': too short}

  - id: data-gov-api-key
    name: Data.gov API key
    description: A key of 40 characters, after the name of the service.
    aliases: [Data.gov API Key Scanner]
    pattern: '\b[A-Za-z0-9]{40}\b'
    keywords: [api.data.gov, data gov api key]
    proximity: 50
    matches: ['api.data.gov «madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'ref madeup0madeup0madeup0madeup0madeup0madeu': no keyword}
