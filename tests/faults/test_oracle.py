from stream_sds.synthetic import generate_events
from tests.faults import blows
from tests.faults.rig import sabotaged
from tests.support.oracle import Oracle
from tests.support.proxy import Request


def test_the_oracle_notices_each_kind_of_fault(broker):
    oracle, sink = Oracle(), broker.topic()
    events = list(oracle.watch(generate_events(4, finding_share=1)))
    broker.produce(sink, [b'{"id":%d}' % number for number in (1, 0, 1, 9, 3)])
    producer = broker.producer(**{"transactional.id": broker.name("leaker")})
    producer.init_transactions(60)
    producer.begin_transaction()
    producer.produce(sink, events[2].value, headers=[("h", events[1].planted)])
    producer.flush()
    producer.abort_transaction()

    assert oracle.faults(broker, [sink], texts=[events[0].value.decode()]) == {
        "reordered": [0, 3],
        "lost": [2],
        "invented": [9],
        "doubled": [1],
        "leaked": sorted(event.planted for event in events[:3]),
    }


def test_the_oracle_catches_offsets_committed_outside_the_transaction(running):
    rig = running(start_options=sabotaged("commit"))
    blows.kill_supervisor(rig, (Request.END_TRANSACTION, True))
    rig.wait_for_output()
    assert "doubled" in rig.verdict()
