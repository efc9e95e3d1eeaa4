package lab;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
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
  static final class Pairs extends Mapper<LongWritable, Text, Text, Text> {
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
    private static final int ROUNDS = 16;
    private final MessageDigest md5 = md5(); // no processor has instructions for it
    private final Text key = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      byte[] digest = line.copyBytes();
      for (int i = 0; i < ROUNDS; i++) {
        digest = md5.digest(digest);
      }
      key.set(HexFormat.of().formatHex(digest, 0, 8));
      out.write(key, line);
    }

    private static MessageDigest md5() {
      try {
        return MessageDigest.getInstance("MD5");
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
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

  /** Gives each word the place in the input where it stands. */
  static final class Postings extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text term = new Text();
    private final LongWritable place = new LongWritable();

    @Override
    protected void map(LongWritable offset, Text line, Context out)
        throws IOException, InterruptedException {
      place.set(offset.get());
      for (String word : line.toString().split(" ")) {
        term.set(word);
        out.write(term, place);
        place.set(place.get() + word.length() + 1);
      }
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
