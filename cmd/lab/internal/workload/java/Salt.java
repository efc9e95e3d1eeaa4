package lab;

import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Partitioner;

/** Deals records to reducers by their values, which spreads a hot key. */
final class Salt extends Partitioner<Text, Text> {
  @Override
  public int getPartition(Text key, Text value, int reducers) {
    return Math.floorMod(value.hashCode(), reducers);
  }
}
