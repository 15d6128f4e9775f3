package lakelab.kafka;

import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Deletes a topic's records and not the topic, which would crash a broker on Windows. */
public final class EmptyTopic {
    private static final RecordsToDelete ALL = RecordsToDelete.beforeOffset(-1);

    private EmptyTopic() {}

    /** The broker's address, and the topic. It is created if it is not there. */
    public static void main(String[] args) throws Exception {
        String topic = args[1];
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", args[0]))) {
            if (!admin.listTopics().names().get().contains(topic)) {
                admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
                return;
            }
            Map<TopicPartition, RecordsToDelete> records = new HashMap<>();
            for (TopicPartitionInfo each :
                    admin.describeTopics(List.of(topic))
                            .allTopicNames()
                            .get()
                            .get(topic)
                            .partitions()) {
                records.put(new TopicPartition(topic, each.partition()), ALL);
            }
            admin.deleteRecords(records).all().get();
        }
    }
}
