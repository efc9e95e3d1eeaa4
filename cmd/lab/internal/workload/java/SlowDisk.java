package lab;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A local file system that gives each thread 40 MiB a second. Name it in fs.file.impl. Spills and
 * merges then wait; HDFS and the shuffle service do not.
 */
public final class SlowDisk extends LocalFileSystem {
  private static final double NANOS_PER_BYTE = 1e9 / (40 << 20);
  private static final ThreadLocal<Waiter> DISK = ThreadLocal.withInitial(Waiter::new);

  public SlowDisk() {
    super(new Raw());
  }

  private static int transferred(int bytes) {
    DISK.get().waitFor((long) (Math.max(0, bytes) * NANOS_PER_BYTE));
    return bytes;
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public FSDataInputStream open(Path path, int bufferBytes) throws IOException {
      return new FSDataInputStream(new SlowInput(super.open(path, bufferBytes)));
    }

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission mode)
        throws IOException {
      return new FilterOutputStream(super.createOutputStreamWithMode(path, append, mode)) {
        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
          out.write(bytes, from, transferred(length));
        }
      };
    }
  }

  private static final class SlowInput extends FSInputStream {
    private final FSDataInputStream in;

    SlowInput(FSDataInputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      transferred(1);
      return in.read();
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      return transferred(in.read(bytes, from, length));
    }

    @Override
    public void seek(long position) throws IOException {
      in.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return in.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
