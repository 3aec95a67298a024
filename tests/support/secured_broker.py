"""A real broker that asks for certificates, passwords and ACLs. Every credential is made up."""

import base64
import json
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from confluent_kafka.admin import AclBinding, AclBindingFilter

from scripts.kafka_cluster import HOST, Cluster
from tests.support.broker import Broker, wait_until
from tests.support.certificates import issue_certificate

USER, PASSWORD = "scrubber", "made-up-password-7f3a"
SECURITY_PAGE = Path(__file__).parents[2] / "docs" / "security.md"
_ACL_ROW = re.compile(r"^\| (\w+) \| `(\S+)` \| (literal|prefixed) \| (.+) \|$", re.MULTILINE)


class SecuredBroker(Broker):
    """Its own methods use the plain listener, where anyone is a super user."""

    def __init__(self, cluster, folder):
        super().__init__(cluster.bootstrap())
        self.folder = folder
        self.process = cluster.nodes[0].process
        self._cluster = cluster

    def tls(self, listener="TLS", **properties):
        return {
            "bootstrap.servers": self._cluster.bootstrap(listener),
            "security.protocol": "SSL",
            "ssl.ca.location": str(self.folder / "broker.pem"),
            **properties,
        }

    def sasl(self, mechanism, **properties):
        chosen = {"security.protocol": "SASL_SSL", "sasl.mechanism": mechanism}
        return self.tls("SASL", **chosen, **properties)

    def grant(self, acls, source, sink, group):
        names = {"SOURCE": source, "SINK": sink, "GROUP": group}
        wanted = [
            (kind, re.sub("[A-Z]+", lambda word: names[word[0]], name), pattern, operation)
            for kind, name, pattern, operation in acls
        ]
        rules = [(*where, f"User:{USER}", "*", operation, "ALLOW") for *where, operation in wanted]
        for answer in self.admin.create_acls([AclBinding(*rule) for rule in rules]).values():
            answer.result()
        # The broker learns of them from the controller, in order.
        last = AclBindingFilter(*rules[-1])
        wait_until(lambda: self.admin.describe_acls(last).result(), "the ACLs")


def documented_acls(heading="ACLs", page=SECURITY_PAGE.name):
    """The resource type, name, pattern type and operation of each, as Kafka spells them."""

    def constant(words):
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", words).upper()

    section = (
        SECURITY_PAGE.with_name(page).read_text().partition(f"# {heading}\n")[2].partition("\n#")[0]
    )
    return [
        (constant(kind), name, pattern.upper(), constant(operation))
        for kind, name, pattern, operations in _ACL_ROW.findall(section)
        for operation in operations.split(", ")
    ]


@contextmanager
def secured_broker(folder):
    issue_certificate(folder, "broker")
    issue_certificate(folder, USER, PASSWORD)
    scram = ("SCRAM-SHA-256", "SCRAM-SHA-512")

    def login(mechanism, module, options=""):
        name = f"listener.name.sasl.{mechanism.lower()}.sasl.jaas.config"
        return {name: f"org.apache.kafka.common.security.{module} required {options};"}

    properties = {
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS",
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": folder / "broker.key",
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": folder / f"{USER}.pem",
        "ssl.principal.mapping.rules": "RULE:^CN=(.*)$/$1/,DEFAULT",
        "listener.name.mutual.ssl.client.auth": "required",
        "sasl.enabled.mechanisms": ",".join(["PLAIN", "OAUTHBEARER", *scram]),
        **login("PLAIN", "plain.PlainLoginModule", f'user_{USER}="{PASSWORD}"'),
        **login(scram[0], "scram.ScramLoginModule"),
        **login(scram[1], "scram.ScramLoginModule"),
        **login(
            "OAUTHBEARER", "oauthbearer.OAuthBearerLoginModule", 'unsecuredLoginStringClaim_sub="b"'
        ),
    }
    listeners = {"TLS": "SSL", "MUTUAL": "SSL", "SASL": "SASL_SSL"}
    users = [f"--add-scram={each}=[name={USER},password={PASSWORD}]" for each in scram]
    with Cluster(1, properties, listeners, users) as cluster:
        yield SecuredBroker(cluster, folder)


class _TokenHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        credentials = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()
        is_known = self.headers["Authorization"] == f"Basic {credentials}"
        # Unsigned, which is what the broker's built-in validator takes.
        parts = ({"alg": "none"}, {"sub": USER, "exp": int(time.time()) + 3600})
        encoded = (base64.urlsafe_b64encode(json.dumps(part).encode()) for part in parts)
        token = "".join(f"{part.decode().rstrip('=')}." for part in encoded)
        self.send_response(200 if is_known else 401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        answer = {"access_token": token} if is_known else {"error": "invalid_client"}
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@contextmanager
def token_endpoint():
    """The URL of an OAuth server on loopback that knows one client."""
    with ThreadingHTTPServer((HOST, 0), _TokenHandler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}/token"
        finally:
            server.shutdown()
