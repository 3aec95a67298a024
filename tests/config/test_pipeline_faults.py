import pytest

from stream_sds.config.load import parse_config
from stream_sds.errors import ConfigError
from stream_sds.pipeline import Pipeline

POLICIES = """
policies:
  mask: {processors: [{mask: [{field: a, method: remove}]}]}
  tidy: {filter: {drop: [{when: "_exists_:a"}]}, processors: {transform: {op: flatten}}}
  broken: {processors: [{mask: [{field: "a..b", method: remove}]}]}
  keyed: {processors: [{mask: [{field: a, method: pseudonym}]}]}
"""
OUT = "{sink: {topic: out}}"


def build(source="{topics: [in]}", policies="[mask]", routes=OUT, more="", others=""):
    one = f"{{source: {source}, policies: {policies}, routes: [{routes}], {more}}}"
    config = parse_config(f"{POLICIES}pipelines: {{one: {one}, {others}}}", "sds.yaml")
    return Pipeline.build(config, "one", None)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"routes": "{when: 'a:b', sink: {topic: out}}"}, "pipelines.one.routes: no catch-all"),
        ({"routes": f"{OUT}, {OUT}"}, "pipelines.one.routes[0]: takes every record"),
        ({"policies": "[tidy]"}, "pipelines.one.routes[0]: no scan or mask step covers"),
        (
            {
                "policies": "[tidy]",
                "routes": "{sink: {topic: out}, policies: [mask]}",
                "more": "filter_sink: {topic: dropped}",
            },
            "pipelines.one.filter_sink: no scan or mask step covers",
        ),
        ({"routes": "{sink: {topic: out}, raw: true, policies: [tidy]}"}, "untouched"),
        ({"policies": "[mas]"}, "one.policies: unknown policy 'mas'. Did you mean 'mask'?"),
        ({"policies": "[mask, mask]"}, "listed twice"),
        ({"source": "{}"}, "pipelines.one.source: name the `topics`"),
        ({"source": "{topics: [out]}"}, "pipelines.one.source: this would read 'out'"),
        ({"source": "{pattern: 'in|o.*'}"}, "this would read 'out'"),
        ({"source": "{pattern: 'stream.*'}"}, "a topic of the service's own"),
        ({"source": "{pattern: '('}"}, "sds.yaml: pipelines.one.source.pattern: "),
        (
            {"others": "two: {source: {topics: out}, routes: {raw: true, sink: {topic: in}}}"},
            "this would read 'in', a sink of the pipeline 'two'",
        ),
        (
            {"routes": f"{{when: 'a:(', sink: {{topic: b}}}}, {OUT}"},
            "sds.yaml: pipelines.one.routes[0].when: ",
        ),
        (
            {"routes": "{sink: {topic: out}, policies: [broken]}"},
            "sds.yaml: policies.broken.processors[0].mask[0].field: cannot read the path",
        ),
        ({"policies": "[keyed]"}, "mask[0].method: `pseudonym` needs STREAM_SDS_SECRET"),
        ({"source": "{topics: in, format: syslog}", "policies": "[mask, tidy]"}, "`_exists_`"),
    ],
)
def test_a_pipeline_that_could_leak_lose_or_loop_is_refused(parts, message):
    with pytest.raises(ConfigError) as caught:
        build(**parts)
    assert message in str(caught.value)


def test_a_pattern_has_to_match_the_whole_name():
    assert build(source="{pattern: 'ou'}").sinks[0].topic == "out"


def test_one_pipeline_may_read_what_another_writes():
    chained = "two: {source: {topics: out}, routes: {raw: true, sink: {topic: copy}}}"
    assert build(others=chained).sinks[0].topic == "out"
