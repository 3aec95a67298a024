"""Runs a pod's containers as processes, doing a kubelet's part from the built manifests."""

import os
import random
import re
import signal
import subprocess
import sysconfig
from contextlib import suppress

from scripts.kafka_cluster import die_with_parent
from tests.deploy.manifests import ROOT, find
from tests.support.broker import wait_until
from tests.support.probes import Listener
from tests.support.service import SECRET

DOCKERFILE = (ROOT / "Dockerfile").read_text()
IMAGE_ENVIRONMENT = dict(re.findall(r"^ENV (\w+)=(.*)$", DOCKERFILE, re.MULTILINE)) | {
    "PATH": f"{sysconfig.get_path('scripts')}:{os.defpath}"
}
IMAGE_CACHE = IMAGE_ENVIRONMENT["XDG_CACHE_HOME"]


def warm_cache(folder):
    """Run the Dockerfile's step that fills the image's cache, into `folder`."""
    (step,) = re.findall(r"^RUN (.*\| stream-sds .*)$", DOCKERFILE, re.MULTILINE)
    environment = IMAGE_ENVIRONMENT | {"XDG_CACHE_HOME": str(folder)}
    subprocess.run(step, shell=True, env=environment, check=True)
    return folder


class Pod:
    """Each mount becomes a folder, and the pod's address one of loopback's many."""

    def __init__(self, objects, template, name, folder, image_cache):
        self._objects, self._spec = objects, template["spec"]
        (self._container,) = self._spec["containers"]
        address = "127." + ".".join(str(random.randrange(1, 255)) for _ in range(3))
        self._fields = {"metadata.name": name, "status.podIP": address}
        self._folder, self._image_cache = folder, image_cache
        self._log = folder / "log"
        for volume in self._spec["volumes"]:
            (folder / volume["name"]).mkdir(parents=True)
            for file, text in self._files(volume).items():
                (folder / volume["name"] / file).write_text(text)
        for container in self._spec.get("initContainers", ()):
            assert self._start(container).wait() == 0, self.output
        self.process = self._start(self._container)

    @property
    def output(self):
        return self._log.read_text()

    @property
    def listener(self):
        (port,) = self._container["ports"]
        return Listener(self._fields["status.podIP"], port["containerPort"])

    def passes(self, probe):
        assert self.process.poll() is None, self.output
        request = self._container[probe]["httpGet"]
        assert request["port"] == self._container["ports"][0]["name"]
        with suppress(ConnectionError):
            return self.listener.status(request["path"]) == 200

    def wait_until_ready(self):
        wait_until(lambda: self.passes("startupProbe"), "the startup probe")
        wait_until(lambda: self.passes("readinessProbe"), "the readiness probe")

    def delete(self):
        """SIGTERM for the first process alone, which must end well within the grace period."""
        self.process.terminate()
        assert self.process.wait(self._spec["terminationGracePeriodSeconds"]) == 0, self.output

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _files(self, volume):
        if "configMap" in volume:
            return find(self._objects, "ConfigMap", volume["configMap"]["name"])["data"]
        # The Secret as docs/kubernetes.md has the operator make it.
        is_secret = volume.get("secret") == {"secretName": "stream-sds"}
        return {"secret": SECRET} if is_secret else {}

    def _start(self, container):
        places = {m["mountPath"]: self._folder / m["name"] for m in container["volumeMounts"]}
        places[IMAGE_CACHE] = self._image_cache
        mounts = re.compile(rf"(?<![^=])({'|'.join(map(re.escape, places))})(?=/|$)")

        def outside(text):
            return mounts.sub(lambda mount: str(places[mount[0]]), text)

        environment = dict(IMAGE_ENVIRONMENT)
        for source in container.get("envFrom", ()):
            environment |= find(self._objects, "ConfigMap", source["configMapRef"]["name"])["data"]
        for variable in container.get("env", ()):
            field = variable.get("valueFrom", {}).get("fieldRef", {}).get("fieldPath")
            environment[variable["name"]] = self._fields[field] if field else variable["value"]
        environment |= {name: outside(text) for name, text in environment.items() if name != "PATH"}
        # Its own cores, as from the static CPU manager.
        cpu_limit = container["resources"]["limits"]["cpu"]
        cores = sorted(os.sched_getaffinity(0))[: int(cpu_limit) if cpu_limit.isdigit() else 1]

        def confine():
            die_with_parent()
            os.sched_setaffinity(0, cores)

        with self._log.open("ab") as log:
            return subprocess.Popen(
                list(map(outside, container["command"])),
                env=environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=confine,
            )
