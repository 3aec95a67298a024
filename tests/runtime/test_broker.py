def test_the_broker_hides_aborted_records_from_committed_readers(broker):
    topic = broker.topic()
    producer = broker.producer(**{"transactional.id": broker.name("writer")})
    producer.init_transactions(60)
    for value, end in ((b"no", producer.abort_transaction), (b"yes", producer.commit_transaction)):
        producer.begin_transaction()
        producer.produce(topic, value)
        producer.flush()
        end()

    assert [message.value() for message in broker.wait_for(topic, 1)] == [b"yes"]
    assert [message.value() for message in broker.read(topic, committed=False)] == [b"no", b"yes"]
