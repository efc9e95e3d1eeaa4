package lab;

import java.util.StringJoiner;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;

/** What one task did. Times are epoch milliseconds, or 0 for a phase that the task lacks. */
record TaskRecord(
    TaskID id,
    long start,
    long mapEnd,
    long shuffleEnd,
    long sortEnd,
    long finish,
    int spills,
    Counters counters) {

  boolean isMap() {
    return id.getTaskType() == TaskType.MAP;
  }

  String toJson() {
    StringJoiner values = new StringJoiner(",");
    for (CounterGroup group : counters) {
      for (Counter counter : group) {
        values.add('"' + counter.getName() + "\":" + counter.getValue());
      }
    }
    return """
        {"start":%s,"map_end":%s,"shuffle_end":%s,"sort_end":%s,"finish":%s,"spills":%s,"counters":{%s}}
        """
        .formatted(start, mapEnd, shuffleEnd, sortEnd, finish, spills, values);
  }
}
