# Source hosting, package registries, CI and monitoring.
category: credentials
sets: [secrets]
fragments:
  gitlab_body: '[\w-]{20,}(?:\.[\w-]{2,})*'
  uuid: '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}'
rules:
  - id: github-personal-access-token
    name: GitHub personal access token
    description: A classic token.
    aliases: [Github Access Token Scanner, 5rjXkBMvQ3GbbYrpVP_HdQ]
    pattern: 'ghp_[A-Za-z0-9]{30,}'
    matches: ['«ghp_madeup0madeup0madeup0madeup0ma»']
    ignores: {'ghp_madeup0mad': too short}

  - id: github-fine-grained-token
    name: GitHub fine-grained token
    description: A personal token limited to chosen repositories.
    aliases: [Github Fine-grained Personal Access Token Scanner]
    pattern: 'github_pat_\w{50,}'
    matches: ['«github_pat_madeup0madeup0madeup_madeup0madeup0madeup0madeup0ma»']
    ignores: {'github_pat_mad': too short}

  - id: github-oauth-token
    name: GitHub OAuth token
    description: The token of an OAuth app.
    aliases: [Github Access Token Scanner, 5rjXkBMvQ3GbbYrpVP_HdQ]
    pattern: 'gho_[A-Za-z0-9]{30,}'
    matches: ['«gho_madeup0madeup0madeup0madeup0ma»']
    ignores: {'gho_madeup0mad': too short}

  - id: github-app-token
    name: GitHub App token
    description: A user or installation token.
    aliases: [Github Access Token Scanner, 5rjXkBMvQ3GbbYrpVP_HdQ]
    pattern: '\bgh[us]_[A-Za-z0-9]{30,}'
    matches: ['«ghu_madeup0madeup0madeup0madeup0ma»']
    ignores: {'ghu_madeup0mad': too short}

  - id: github-refresh-token
    name: GitHub refresh token
    description: A token that renews an app's user token.
    aliases: [Github Refresh Token Scanner, OMuUuImtTFCzF-duF0HxDQ]
    pattern: '\bghr_[A-Za-z0-9]{30,}'
    matches: ['«ghr_madeup0madeup0madeup0madeup0ma»']
    ignores: {'ghr_madeup0mad': too short}

  - id: gitlab-access-token
    name: GitLab access token
    description: A personal, project, group or impersonation token.
    aliases: [Gitlab Personal and Project Access Token Scanner, Gitlab Token Scanner, FrAwrqLMSK68MsqcD_HVJA]
    pattern: 'glpat-{{gitlab_body}}'
    matches: ['«glpat-madeup0madeup0madeup»']
    ignores: {'glpat-madeup0m': too short}

  - id: gitlab-oauth-application-secret
    name: GitLab OAuth application secret
    description: The secret of an OAuth application.
    pattern: 'gloas-{{gitlab_body}}'
    matches: ['«gloas-madeup0madeup0madeup»']
    ignores: {'gloas-madeup0m': too short}

  - id: gitlab-deploy-token
    name: GitLab deploy token
    description: A token for a repository or registry.
    pattern: 'gldt-{{gitlab_body}}'
    matches: ['«gldt-madeup0madeup0madeup»']
    ignores: {'gldt-madeup0ma': too short}

  - id: gitlab-runner-token
    name: GitLab runner token
    description: A runner's authentication or registration token.
    pattern: '\b(?:glrtr?-|GR1348941){{gitlab_body}}'
    matches: ['«glrt-madeup0madeup0madeup»']
    ignores: {'glrt-madeup0ma': too short}

  - id: gitlab-ci-job-token
    name: GitLab CI job token
    description: The token of a running job.
    pattern: 'glcbt-{{gitlab_body}}'
    matches: ['«glcbt-madeup0madeup0madeup»']
    ignores: {'glcbt-madeup0m': too short}

  - id: gitlab-trigger-token
    name: GitLab trigger token
    description: A token that starts pipelines.
    pattern: 'glptt-{{gitlab_body}}'
    matches: ['«glptt-madeup0madeup0madeup»']
    ignores: {'glptt-madeup0m': too short}

  - id: gitlab-feed-or-mail-token
    name: GitLab feed or mail token
    description: A user's token for feeds or incoming mail.
    pattern: '\bgl(?:ft|imt)-{{gitlab_body}}'
    matches: ['«glft-madeup0madeup0madeup»']
    ignores: {'glft-madeup0ma': too short}

  - id: gitlab-agent-token
    name: GitLab agent token
    description: The token of an agent for Kubernetes.
    pattern: 'glagent-{{gitlab_body}}'
    matches: ['«glagent-madeup0madeup0madeup»']
    ignores: {'glagent-madeup': too short}

  - id: gitlab-scim-or-feature-flag-token
    name: GitLab SCIM or feature flag token
    description: A token for provisioning or for a feature flag client.
    pattern: '\bgl(?:soat|ffct)-{{gitlab_body}}'
    matches: ['«glsoat-madeup0madeup0madeup»']
    ignores: {'glsoat-madeup0': too short}

  - id: bitbucket-app-password
    name: Bitbucket app password
    description: A password for one application.
    pattern: '\bATBB[A-Za-z0-9]{24,}'
    matches: ['«ATBBmadeup0madeup0madeup0mad»']
    ignores: {'ATBBmadeup0mad': too short}

  - id: atlassian-api-token
    name: Atlassian API token
    description: A token for Jira, Confluence or Bitbucket.
    aliases: [JIRA API Token Scanner, 70ZmrD75Q36PDbxaBVfT-A]
    pattern: '\bAT[AC]TT3[\w-]{40,}(?:=[0-9A-F]{8})?'
    matches: ['«ATATT3madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'ATATT3madeup0m': too short}

  - id: atlassian-legacy-api-token
    name: Atlassian legacy API token
    description: An older token of 24 characters, after its name.
    aliases: [JIRA API Token Scanner, 70ZmrD75Q36PDbxaBVfT-A]
    pattern: '\b[A-Za-z0-9]{24}\b'
    keywords: [jira token, jira api token, atlassian token, atlassian api token]
    proximity: 50
    matches: ['jira token «madeup0madeup0madeup0mad»']
    ignores: {'ref madeup0madeup0madeup0mad': no keyword}

  - id: sourcegraph-access-token
    name: Sourcegraph access token
    description: A user's token.
    pattern: '\bsgp_(?:(?:[0-9a-f]{16}|local)_)?[0-9a-f]{40}'
    matches: ['«sgp_0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'sgp_0badc0de0b': too short}

  - id: npm-access-token
    name: npm access token
    description: A token for the registry.
    pattern: '\bnpm_[A-Za-z0-9]{36,}'
    matches: ['«npm_madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'npm_madeup0mad': too short}

  - id: pypi-api-token
    name: PyPI API token
    description: An upload token, also for TestPyPI.
    pattern: 'pypi-AgE[\w-]{50,}'
    matches: ['«pypi-AgEmadeup0madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'pypi-AgEmadeup': too short}

  - id: rubygems-api-key
    name: RubyGems API key
    description: A key that publishes gems.
    pattern: 'rubygems_[0-9a-f]{48}'
    matches: ['«rubygems_0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'rubygems_0badc': too short}

  - id: nuget-api-key
    name: NuGet API key
    description: A key that publishes packages.
    pattern: '\boy2[a-z0-9]{43}\b'
    matches: ['«oy2madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'oy2madeup0made': too short}

  - id: crates-api-token
    name: Crates API token
    description: A token that publishes Rust crates.
    pattern: '\bcio[A-Za-z0-9]{32}\b'
    matches: ['«ciomadeup0madeup0madeup0madeup0made»']
    ignores: {'ciomadeup0made': too short}

  - id: clojars-deploy-token
    name: Clojars deploy token
    description: A token that publishes jars.
    pattern: 'CLOJARS_[0-9a-f]{60}'
    matches: ['«CLOJARS_0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0bad»']
    ignores: {'CLOJARS_0badc0': too short}

  - id: docker-hub-access-token
    name: Docker Hub access token
    description: A personal or organization token.
    pattern: 'dckr_[po]at_[\w-]{24,}'
    matches: ['«dckr_pat_madeup0madeup0madeup0mad»']
    ignores: {'dckr_pat_madeu': too short}

  - id: jfrog-api-key
    name: JFrog API key
    description: An Artifactory key.
    pattern: '\bAKCp[A-Za-z0-9]{60,}'
    matches: ['«AKCpmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'AKCpmadeup0mad': too short}

  - id: jfrog-reference-token
    name: JFrog reference token
    description: An identity or access token in its short form.
    pattern: 'cmVmdGtu[A-Za-z0-9]{50,}'
    matches: ['«cmVmdGtumadeup0madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'cmVmdGtumadeup': too short}

  - id: circleci-token
    name: CircleCI token
    description: A personal or project token.
    pattern: '\bCCIP(?:AT|RJ)_[A-Za-z0-9]{20,24}_[0-9a-f]{40}'
    matches: ['«CCIPAT_madeup0madeup0madeup_0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'CCIPAT_madeup0': too short}

  - id: buildkite-api-token
    name: Buildkite API token
    description: A user's access token.
    pattern: 'bkua_[A-Za-z0-9]{40,}'
    matches: ['«bkua_madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'bkua_madeup0ma': too short}

  - id: buildkite-agent-token
    name: Buildkite agent token
    description: An agent, session, job or cluster token.
    pattern: '\bbk(?:aa|aj|ar|ct)_[\w.-]{39,}[\w-]'
    matches: ['«bkaa_madeup0madeup0madeup0madeup0madeup0madem»']
    ignores: {'bkaa_madeup0ma': too short}

  - id: harness-token
    name: Harness token
    description: A personal or service account token.
    pattern: '\b[ps]at\.[\w-]{22}\.[0-9a-f]{24}\.[A-Za-z0-9]{20,}'
    matches: ['«pat.madeup0madeup0madeup0m.0badc0de0badc0de0badc0de.madeup0madeup0madeup»']
    ignores: {'pat.madeup0mad': too short}

  - id: octopus-deploy-api-key
    name: Octopus Deploy API key
    description: A key for the REST API, after the product's name.
    pattern: '\bAPI-[A-Z0-9]{26,}'
    keywords: [octopus]
    proximity: 50
    matches: ['octopus «API-MADEUP0MADEUP0MADEUP0MADEU»']
    ignores: {'ref API-MADEUP0MADEUP0MADEUP0MADEU': no keyword}

  - id: sonarqube-token
    name: SonarQube token
    description: A user, project or global analysis token.
    pattern: '\bsq[upa]_[0-9a-f]{40}'
    matches: ['«squ_0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'squ_0badc0de0b': too short}

  - id: postman-api-key
    name: Postman API key
    description: A key for the Postman API.
    aliases: [Postman API Key Scanner]
    pattern: 'PMAK-[0-9a-f]{24}-[0-9a-f]{34}'
    matches: ['«PMAK-0badc0de0badc0de0badc0de-0badc0de0badc0de0badc0de0badc0de0b»']
    ignores: {'PMAK-0badc0de0': too short}

  - id: postman-collection-access-key
    name: Postman collection access key
    description: A key that reads one collection.
    pattern: 'PMAT-[0-9A-Z]{26}\b'
    matches: ['«PMAT-MADEUP0MADEUP0MADEUP0MADEU»']
    ignores: {'PMAT-MADEUP0MA': too short}

  - id: readme-api-key
    name: ReadMe API key
    description: A key for a documentation project.
    pattern: 'rdme_[a-z0-9]{70}\b'
    matches: ['«rdme_madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0»']
    ignores: {'rdme_madeup0ma': too short}

  - id: launchdarkly-access-token
    name: LaunchDarkly access token
    description: A token for the REST API, after the product's name.
    pattern: '\b(?:api|sdk)-{{uuid}}'
    keywords: [launchdarkly]
    proximity: 50
    matches: ['launchdarkly «api-0badc0de-0bad-0bad-0bad-0badc0de0bad»']
    ignores: {'ref api-0badc0de-0bad-0bad-0bad-0badc0de0bad': no keyword}

  - id: prefect-api-key
    name: Prefect API key
    description: A user's or service account's key.
    pattern: '\bpn[ub]_[A-Za-z0-9]{36,}'
    matches: ['«pnu_madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'pnu_madeup0mad': too short}

  - id: infracost-api-key
    name: Infracost API key
    description: A key for the pricing API.
    pattern: '\bico-[A-Za-z0-9]{32}\b'
    matches: ['«ico-madeup0madeup0madeup0madeup0made»']
    ignores: {'ico-madeup0mad': too short}

  - id: datadog-api-key
    name: Datadog API key
    description: Thirty-two hex digits after its name.
    aliases: [Datadog API Key Scanner]
    pattern: '\b[0-9a-f]{32}\b'
    keywords: [dd api key, datadog api key]
    proximity: 50
    matches: ['dd api key «0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'ref 0badc0de0badc0de0badc0de0badc0de': no keyword}

  - id: datadog-application-key
    name: Datadog application key
    description: Forty hex digits after its name.
    aliases: [Datadog Application Key Scanner]
    pattern: '\b[0-9a-f]{40}\b'
    keywords: [dd app key, dd application key, datadog app key, datadog application key]
    proximity: 50
    matches: ['dd app key «0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'ref 0badc0de0badc0de0badc0de0badc0de0badc0de': no keyword}

  - id: datadog-prefixed-application-key
    name: Datadog prefixed application key
    description: An application key in the newer format.
    aliases: [Datadog Prefixed Application Key Scanner]
    pattern: '\bddapp_[A-Za-z0-9]{30,}'
    matches: ['«ddapp_madeup0madeup0madeup0madeup0ma»']
    ignores: {'ddapp_madeup0m': too short}

  - id: datadog-access-token
    name: Datadog access token
    description: A personal or service access token.
    aliases: [Datadog Personal Access Token Scanner]
    pattern: '\bdd[ps]at_[A-Za-z0-9]\w{24,}'
    matches: ['«ddpat_mmadeup0madeup0madeup0mad»']
    ignores: {'ddpat_mmadeup0': too short}

  - id: datadog-oauth-token
    name: Datadog OAuth token
    description: An access or refresh token.
    aliases: [Datadog OAuth Tokens Scanner]
    pattern: '\bddoa[tr]_[A-Za-z0-9]{24,}'
    matches: ['«ddoat_madeup0madeup0madeup0mad»']
    ignores: {'ddoat_madeup0m': too short}

  - id: dynatrace-token
    name: Dynatrace token
    description: An API, platform or OAuth token.
    aliases: [Dynatrace Token Scanner, 6wYyy0j-RyCz9fpI1cwf_w]
    pattern: '\bdt0[a-z][0-9]{2}\.[A-Za-z0-9]{8,24}\.[A-Za-z0-9]{64,}'
    matches: ['«dt0m00.madeup0m.madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'dt0m00.madeup0': too short}

  - id: new-relic-user-key
    name: New Relic user key
    description: A key for NerdGraph and the REST API.
    pattern: 'NRAK-[A-Z0-9]{27}\b'
    matches: ['«NRAK-MADEUP0MADEUP0MADEUP0MADEUP»']
    ignores: {'NRAK-MADEUP0MA': too short}

  - id: new-relic-license-key
    name: New Relic license key
    description: An ingest key.
    pattern: '\b[a-z0-9]{32}[A-Fa-f0-9]{4}NRAL\b'
    matches: ['«madeup0madeup0madeup0madeup0made0badNRAL»']
    ignores: {'madeup0madeup0': too short}

  - id: new-relic-insights-key
    name: New Relic Insights key
    description: An insert or query key.
    pattern: '\bNRI[IQ]-[\w-]{32,}'
    matches: ['«NRII-madeup0madeup0madeup0madeup0made»']
    ignores: {'NRII-madeup0ma': too short}

  - id: grafana-service-account-token
    name: Grafana service account token
    description: A token for one Grafana instance.
    pattern: 'glsa_[A-Za-z0-9]{32}_[0-9a-f]{8}'
    matches: ['«glsa_madeup0madeup0madeup0madeup0made_0badc0de»']
    ignores: {'glsa_madeup0ma': too short}

  - id: grafana-cloud-token
    name: Grafana Cloud token
    description: The token of an access policy.
    pattern: '\bglc_[A-Za-z0-9+/]{32,}=*'
    matches: ['«glc_madeup0madeup0madeup0madeup0made»']
    ignores: {'glc_madeup0mad': too short}

  - id: grafana-api-key
    name: Grafana API key
    description: A legacy key.
    pattern: 'eyJrIjoi[A-Za-z0-9+/]{50,}=*'
    matches: ['«eyJrIjoimadeup0madeup0madeup0madeup0madeup0madeup0madeup0m»']
    ignores: {'eyJrIjoimadeup': too short}

  - id: sentry-user-token
    name: Sentry user token
    description: A personal auth token.
    pattern: 'sntryu_[0-9a-f]{64}'
    matches: ['«sntryu_0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de0badc0de»']
    ignores: {'sntryu_0badc0d': too short}

  - id: sentry-organization-token
    name: Sentry organization token
    description: A token for CI.
    pattern: 'sntrys_eyJ[\w+/=]{60,}'
    matches: ['«sntrys_eyJmadeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0made»']
    ignores: {'sntrys_eyJmade': too short}

  - id: honeycomb-ingest-key
    name: Honeycomb ingest key
    description: A key that sends events.
    pattern: '\bhc[a-z]i[kc]_[a-z0-9]{58}\b'
    matches: ['«hcmik_madeup0madeup0madeup0madeup0madeup0madeup0madeup0madeup0ma»']
    ignores: {'hcmik_madeup0m': too short}

  - id: pagerduty-api-token
    name: PagerDuty API token
    description: A REST API key of 20 characters, after the product's name.
    aliases: [PagerDuty API Token Scanner]
    pattern: '\b[a-z][+_][\w+-]{18,}'
    keywords: [pagerduty]
    proximity: 50
    matches: ['pagerduty «m+madeup0madeup0made»']
    ignores: {'ref m+madeup0madeup0made': no keyword}

  - id: pagerduty-oauth-token
    name: PagerDuty OAuth token
    description: An app's token.
    aliases: [PagerDuty API Token Scanner]
    pattern: '\bpd(?:us|eu)\+_[\w+-]{30,}'
    matches: ['«pdus+_madeup0madeup0madeup0madeup0ma»']
    ignores: {'pdus+_madeup0m': too short}

  - id: splunk-hec-token
    name: Splunk HEC token
    description: The token of an HTTP Event Collector.
    pattern: 'Splunk (?P<sds_match>{{uuid}})'
    matches: ['Splunk «0badc0de-0bad-0bad-0bad-0badc0de0bad»']
    ignores: {'Splunk 0badc0de-0bad-': too short}

  - id: posthog-personal-api-key
    name: PostHog personal API key
    description: A key for private endpoints.
    pattern: '\bphx_[A-Za-z0-9]{40,}'
    matches: ['«phx_madeup0madeup0madeup0madeup0madeup0madeu»']
    ignores: {'phx_madeup0mad': too short}
