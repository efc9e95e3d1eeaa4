package lab;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** The code of a job. One that sums combines too; the others pass every record through. */
@SuppressWarnings("rawtypes") // as Job's setters are
enum Program {
  SORT(Mappers.Pairs.class, Text.class, Text.class, Reducer.class),
  JOIN(Mappers.Join.class, Text.class, Text.class, Reducer.class),
  SIGN(Mappers.Sign.class, Text.class, Text.class, Reducer.class),
  REVERSE(Mappers.Reverse.class, LongWritable.class, IntWritable.class, Reducer.class),
  INDEX(Mappers.Postings.class, Text.class, LongWritable.class, Reducer.class),
  COUNT(TokenCounterMapper.class, Text.class, IntWritable.class, IntSumReducer.class),
  TOTAL(Mappers.Amounts.class, Text.class, LongWritable.class, LongSumReducer.class);

  private final Class<? extends Mapper> mapper;
  private final Class<?> key;
  private final Class<?> value;
  private final Class<? extends Reducer> reducer;

  Program(
      Class<? extends Mapper> mapper,
      Class<?> key,
      Class<?> value,
      Class<? extends Reducer> reducer) {
    this.mapper = mapper;
    this.key = key;
    this.value = value;
    this.reducer = reducer;
  }

  void configure(Job job) {
    Configuration conf = job.getConfiguration();
    conf.setBoolean("mapred.mapper.new-api", true);
    conf.setBoolean("mapred.reducer.new-api", true);
    job.setMapperClass(mapper);
    job.setOutputKeyClass(key);
    job.setOutputValueClass(value);
    job.setReducerClass(reducer);
    if (reducer != Reducer.class && conf.getBoolean("combiner", true)) {
      job.setCombinerClass(reducer);
    }
  }
}
