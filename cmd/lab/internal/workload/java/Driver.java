package lab;

import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Submits one of the lab's programs. The settings after OUTPUT are made in code.
 *
 * <pre>hadoop jar lab.jar [-D KEY=VALUE]... PROGRAM INPUT OUTPUT [KEY=VALUE]...</pre>
 */
@SuppressWarnings("rawtypes") // as Job's setters are
public final class Driver extends Configured implements Tool {
  private Job job;

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Driver(), args));
  }

  @Override
  public int run(String[] args) throws Exception {
    for (int i = 3; i < args.length; i++) {
      String[] pair = args[i].split("=", 2);
      getConf().set(pair[0], pair[1]);
    }
    job = Job.getInstance(getConf(), args[0]);
    job.setJarByClass(Driver.class);
    FileInputFormat.addInputPath(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    switch (args[0]) {
      case "sort":
        use(Mappers.Pairs.class, Text.class, Text.class, Reducer.class);
        break;
      case "join":
        use(Mappers.Join.class, Text.class, Text.class, Reducer.class);
        break;
      case "lookup":
        use(Mappers.Lookup.class, Text.class, Text.class, Reducer.class);
        break;
      case "score":
        use(Mappers.Pairs.class, Text.class, Text.class, Reducers.Score.class);
        break;
      case "sign":
        use(Mappers.Sign.class, Text.class, Text.class, Reducers.Store.class);
        break;
      case "store":
        use(Mappers.Pairs.class, Text.class, Text.class, Reducers.Store.class);
        break;
      case "count":
        use(TokenCounterMapper.class, Text.class, IntWritable.class, IntSumReducer.class);
        break;
      case "cache":
        use(Mappers.Cache.class, Text.class, Text.class, Reducer.class);
        break;
      case "reverse":
        use(Mappers.Reverse.class, LongWritable.class, IntWritable.class, Reducer.class);
        break;
      case "total":
        use(Mappers.Amounts.class, Text.class, LongWritable.class, LongSumReducer.class);
        job.setCombinerClass(LongSumReducer.class);
        break;
      case "burden":
        use(Burden.Emit.class, IntWritable.class, BytesWritable.class, Burden.Drain.class);
        break;
      case "expand":
        use(Burden.Expand.class, IntWritable.class, BytesWritable.class, Burden.Sample.class);
        writeRanges(getConf().getInt("lab.ranges", 0));
        break;
      default:
        throw new IllegalArgumentException("unknown program " + args[0]);
    }
    return job.waitForCompletion(true) ? 0 : 1;
  }

  /** Orders the output by a partition file of so many ranges, however many reducers the job has. */
  private void writeRanges(int ranges) throws IOException {
    if (ranges == 0) {
      return;
    }
    Path file = new Path("/ranges");
    try (SequenceFile.Writer out =
        SequenceFile.createWriter(
            getConf(),
            SequenceFile.Writer.file(file),
            SequenceFile.Writer.keyClass(IntWritable.class),
            SequenceFile.Writer.valueClass(NullWritable.class))) {
      for (int i = 1; i < ranges; i++) {
        out.append(new IntWritable(getConf().getInt("lab.keys", 1) / ranges * i), NullWritable.get());
      }
    }
    TotalOrderPartitioner.setPartitionFile(job.getConfiguration(), file);
    job.setPartitionerClass(TotalOrderPartitioner.class);
  }

  private void use(
      Class<? extends Mapper> mapper, Class<?> key, Class<?> value, Class<? extends Reducer> reducer) {
    job.setMapperClass(mapper);
    job.setOutputKeyClass(key);
    job.setOutputValueClass(value);
    job.setReducerClass(reducer);
  }
}
