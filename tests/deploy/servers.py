"""A real kube-apiserver and a real Prometheus, on loopback."""

import json
import secrets
import subprocess
from contextlib import contextmanager, suppress

import urllib3
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from scripts.conda_program import conda_program
from scripts.kafka_cluster import HOST, die_with_parent, free_ports
from tests.support.broker import wait_until
from tests.support.certificates import issue_certificate


@contextmanager
def running(program, folder, flags, is_ready):
    log = folder / f"{program.name}.log"
    command = [program, *(f"--{name}={value}" for name, value in flags.items())]
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=output, preexec_fn=die_with_parent
        )

    def answers():
        assert process.poll() is None, log.read_text()[-3000:]
        with suppress(urllib3.exceptions.HTTPError):
            return is_ready()

    try:
        wait_until(answers, program.name, timeout_s=240)
        yield
    finally:
        process.kill()
        process.wait()


class ApiServer:
    def __init__(self, port, certificate, token):
        self._headers = {"Authorization": f"Bearer {token}"}
        self._pool = urllib3.HTTPSConnectionPool(
            HOST, port, ca_certs=str(certificate), timeout=60, retries=False
        )

    def get(self, path):
        return self._pool.request("GET", path, headers=self._headers)

    def apply(self, manifest, dry_run=False):
        """As `kubectl apply --server-side`. An unknown field is an error."""
        version, metadata = manifest["apiVersion"], manifest["metadata"]
        root = f"/apis/{version}" if "/" in version else f"/api/{version}"
        resources = self.get(root).json()["resources"]
        resource = next(each for each in resources if each["kind"] == manifest["kind"])
        scope = f"/namespaces/{metadata['namespace']}" if resource["namespaced"] else ""
        query = "fieldManager=test&fieldValidation=Strict" + "&dryRun=All" * dry_run
        return self._pool.request(
            "PATCH",
            f"{root}{scope}/{resource['name']}/{metadata['name']}?{query}",
            body=json.dumps(manifest),
            headers={**self._headers, "Content-Type": "application/apply-patch+yaml"},
        )


@contextmanager
def api_server(folder):
    client_port, peer_port, port = free_ports(3)
    store, peer = f"http://{HOST}:{client_port}", f"http://{HOST}:{peer_port}"
    token = secrets.token_hex()
    (folder / "tokens.csv").write_text(f"{token},operator,1,system:masters\n")
    issue_certificate(folder, "server")
    (folder / "accounts.key").write_bytes(
        rsa.generate_private_key(65537, 2048).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
    )
    etcd_flags = {
        "listen-client-urls": store,
        "advertise-client-urls": store,
        "listen-peer-urls": peer,
        "initial-advertise-peer-urls": peer,
        "initial-cluster": f"default={peer}",
    }
    flags = {
        "etcd-servers": store,
        "bind-address": HOST,
        "advertise-address": HOST,
        "endpoint-reconciler-type": "none",
        "secure-port": port,
        "tls-cert-file": "server.pem",
        "tls-private-key-file": "server.key",
        "token-auth-file": "tokens.csv",
        "authorization-mode": "RBAC",
        "service-account-issuer": f"https://{HOST}:{port}",
        "service-account-key-file": "accounts.key",
        "service-account-signing-key-file": "accounts.key",
        "service-cluster-ip-range": "10.96.0.0/24",
    }
    server = ApiServer(port, folder / "server.pem", token)
    program = conda_program("kubernetes-server", "kube-apiserver")
    with (
        running(conda_program("etcd"), folder, etcd_flags, lambda: _is_ok(f"{store}/health")),
        running(program, folder, flags, lambda: server.get("/readyz").status == 200),
    ):
        yield server


@contextmanager
def prometheus(folder, target, rule_groups):
    """Gives a function that asks its API."""
    (port,) = free_ports(1)
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": ["rules.yaml"],
        "scrape_configs": [{"job_name": "stream-sds", "static_configs": [{"targets": [target]}]}],
    }
    (folder / "prometheus.yaml").write_text(json.dumps(config))
    (folder / "rules.yaml").write_text(json.dumps({"groups": rule_groups}))
    flags = {"config.file": "prometheus.yaml", "web.listen-address": f"{HOST}:{port}"}
    url = f"http://{HOST}:{port}"

    def ask(path, **fields):
        answer = urllib3.request("GET", f"{url}/api/v1/{path}", fields=fields).json()
        assert answer["status"] == "success", answer
        return answer["data"]

    with running(conda_program("prometheus"), folder, flags, lambda: _is_ok(f"{url}/-/ready")):
        yield ask


def _is_ok(url):
    return urllib3.request("GET", url, retries=False).status == 200
