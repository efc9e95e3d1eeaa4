package lab;

import java.io.IOException;
import java.util.HexFormat;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** The workloads' reducers that do more than pass records on or sum them. */
final class Reducers {
  private Reducers() {}

  /** Computes hard for each record. */
  static final class Score extends Reducer<Text, Text, Text, Text> {
    private final Digester digester = new Digester();

    @Override
    protected void reduce(Text key, Iterable<Text> values, Context out)
        throws IOException, InterruptedException {
      for (Text value : values) {
        out.write(key, new Text(HexFormat.of().formatHex(digester.digest(value, 300))));
      }
    }
  }

  /** Waits for each record, as if it wrote it to a database. */
  static final class Store extends Reducer<Text, Text, Text, Text> {
    private final Waiter database = new Waiter();

    @Override
    protected void reduce(Text key, Iterable<Text> values, Context out) {
      for (Text unused : values) {
        database.waitFor(8_000);
      }
    }
  }
}
