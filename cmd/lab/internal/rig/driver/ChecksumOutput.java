package lab;

import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Serialises the job's output and keeps only its checksum: writing it would cost the same under
 * every setting. The checksum is a sum, as settings may change the order of a key's values.
 */
final class ChecksumOutput extends OutputFormat<Writable, Writable> {
  static long records;
  static long checksum;

  @Override
  public RecordWriter<Writable, Writable> getRecordWriter(TaskAttemptContext context) {
    return new RecordWriter<>() {
      private final DataOutputBuffer bytes = new DataOutputBuffer();
      private final CRC32 crc = new CRC32();

      @Override
      public void write(Writable key, Writable value) throws IOException {
        key.write(bytes.reset());
        value.write(bytes);
        crc.reset();
        crc.update(bytes.getData(), 0, bytes.getLength());
        checksum += crc.getValue();
        records++;
      }

      @Override
      public void close(TaskAttemptContext context) {}
    };
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
    return new Probe();
  }

  @Override
  public void checkOutputSpecs(JobContext context) {}
}
