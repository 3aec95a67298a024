import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/** Kafka Streams, exactly once: {@code Scrub.java jdk|re2j RULES BOOTSTRAP GROUP SOURCE SINK}. */
public final class Scrub {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** {@code literal} occurs in every match, so most strings never reach the regex. */
    private record Rule(String literal, UnaryOperator<String> redact) {}

    // Matchers are reused, so an instance belongs to one stream thread.
    private final List<Rule> rules = new ArrayList<>();
    private boolean changed;

    private Scrub(String engine, JsonNode written) {
        for (JsonNode rule : written) {
            String regex = rule.get("regex").asText();
            String marker = "[REDACTED:" + rule.get("name").asText() + "]";
            boolean needsLuhn = rule.get("luhn").asBoolean();
            UnaryOperator<String> replace = found -> !needsLuhn || passesLuhn(found) ? marker : found;
            var redact = engine.equals("re2j") ? re2j(regex, replace) : jdk(regex, replace);
            rules.add(new Rule(rule.get("literal").asText(), redact));
        }
    }

    private static UnaryOperator<String> jdk(String regex, UnaryOperator<String> replace) {
        var matcher = java.util.regex.Pattern.compile(regex).matcher("");
        return text -> matcher.reset(text).replaceAll(match -> replace.apply(match.group()));
    }

    private static UnaryOperator<String> re2j(String regex, UnaryOperator<String> replace) {
        var matcher = com.google.re2j.Pattern.compile(regex).matcher("");
        return text -> {
            if (!matcher.reset(text).find()) {
                return text;
            }
            var result = new StringBuilder();
            do {
                matcher.appendReplacement(result, replace.apply(matcher.group()));
            } while (matcher.find());
            return matcher.appendTail(result).toString();
        };
    }

    private static boolean passesLuhn(String number) {
        int sum = 0;
        boolean doubles = false;
        for (int at = number.length() - 1; at >= 0; at--) {
            int digit = Character.digit(number.charAt(at), 10);
            if (digit >= 0) {
                sum += doubles ? digit * 2 % 10 + digit / 5 : digit;
                doubles = !doubles;
            }
        }
        return sum % 10 == 0;
    }

    private byte[] scrub(byte[] value) {
        try {
            changed = false;
            JsonNode event = scrub(JSON.readTree(value));
            return changed ? JSON.writeValueAsBytes(event) : value;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private JsonNode scrub(JsonNode node) {
        if (node.isTextual()) {
            String text = node.textValue();
            for (Rule rule : rules) {
                if (text.contains(rule.literal())) {
                    text = rule.redact().apply(text);
                }
            }
            if (!text.equals(node.textValue())) {
                changed = true;
                return TextNode.valueOf(text);
            }
        } else if (node instanceof ArrayNode array) {
            for (int index = 0; index < array.size(); index++) {
                array.set(index, scrub(array.get(index)));
            }
        } else {
            node.properties().forEach(member -> member.setValue(scrub(member.getValue())));
        }
        return node;
    }

    public static void main(String[] args) throws IOException {
        var scrubber = new Scrub(args[0], JSON.readTree(new File(args[1])));
        var builder = new StreamsBuilder();
        builder.stream(args[4], Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .mapValues((byte[] value) -> scrubber.scrub(value))
                .to(args[5], Produced.with(Serdes.ByteArray(), Serdes.ByteArray()));

        var settings = new Properties();
        settings.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, args[2]);
        settings.put(StreamsConfig.APPLICATION_ID_CONFIG, args[3]);
        settings.put(StreamsConfig.STATE_DIR_CONFIG, "state");
        settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 100);
        settings.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        settings.put(StreamsConfig.consumerPrefix("max.poll.records"), 2000);
        settings.put(StreamsConfig.producerPrefix("compression.type"), "lz4");
        settings.put(StreamsConfig.producerPrefix("linger.ms"), 20);
        settings.put(StreamsConfig.producerPrefix("batch.size"), 256 * 1024);
        new KafkaStreams(builder.build(), settings).start();
    }
}
