package lab;

import java.io.IOException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** The workloads' mappers. Each reads lines of text. */
final class Mappers {
  private Mappers() {}

  /** Splits a line at its tab. */
  static class Pairs extends Mapper<LongWritable, Text, Text, Text> {
    private final Text key = new Text();
    private final Text value = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      byte[] bytes = line.getBytes();
      int tab = 0;
      while (bytes[tab] != '\t') {
        tab++;
      }
      key.set(bytes, 0, tab);
      value.set(bytes, tab + 1, line.getLength() - tab - 1);
      out.write(key, value);
    }
  }

  /** Sends a row, with its columns normalised, to each of the keys that it joins on. */
  static final class Join extends Mapper<LongWritable, Text, Text, Text> {
    private final Text key = new Text();
    private final Text value = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      String[] keysAndRow = line.toString().split("\t");
      for (String joinKey : keysAndRow[0].split(" ")) {
        StringJoiner row = new StringJoiner("|");
        for (String column : keysAndRow[1].split(" ")) {
          row.add(column.toUpperCase(Locale.ROOT));
        }
        key.set(joinKey);
        value.set(row.toString());
        out.write(key, value);
      }
    }
  }

  /** Keys a line by a digest that is slow on purpose. */
  static final class Sign extends Mapper<LongWritable, Text, Text, Text> {
    private final Digester digester = new Digester();
    private final Text key = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      key.set(HexFormat.of().formatHex(digester.digest(line, 24), 0, 8));
      out.write(key, line);
    }
  }

  /** Reverses the edges of a graph, given as a node followed by its neighbours. */
  static final class Reverse extends Mapper<LongWritable, Text, LongWritable, IntWritable> {
    private final LongWritable target = new LongWritable();
    private final IntWritable source = new IntWritable();

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      String[] nodes = line.toString().split(" ");
      source.set(Integer.parseInt(nodes[0]));
      for (int i = 1; i < nodes.length; i++) {
        target.set(Long.parseLong(nodes[i]));
        out.write(target, source);
      }
    }
  }

  /** Waits for each line, as if it asked a remote service about it. */
  static final class Lookup extends Pairs {
    private final Waiter service = new Waiter();

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      service.waitFor(400_000);
      super.map(offset, line, out);
    }
  }

  /** Keeps copies of the lines that it saw last, 200 MiB of them. */
  static final class Cache extends Pairs {
    private static final int COPIES = 8;
    private final byte[][] recent = new byte[1_700_000][];
    private int next;

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      for (int i = 0; i < COPIES; i++) {
        recent[next++ % recent.length] = line.copyBytes();
      }
      super.map(offset, line, out);
    }
  }

  /** Reads an account and an amount. */
  static final class Amounts extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text account = new Text();
    private final LongWritable amount = new LongWritable();

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      String[] columns = line.toString().split("\t");
      account.set(columns[0]);
      amount.set(Long.parseLong(columns[1]));
      out.write(account, amount);
    }
  }
}
