package lab;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** File systems that make one machine count and cost as a node of a cluster does. */
final class Disks {
  private Disks() {}

  /** Local files under HDFS's scheme, which keeps the input out of the FILE counters. */
  static final class Remote extends RawLocalFileSystem {
    static Path pathOf(java.nio.file.Path file) {
      return new Path("hdfs", null, file.toString());
    }

    @Override
    public URI getUri() {
      return URI.create("hdfs:///");
    }
  }

  /** Without its native library Hadoop starts chmod for every spill, which no cluster pays for. */
  static final class Local extends LocalFileSystem {
    Local() {
      super(
          new RawLocalFileSystem() {
            @Override
            public void setPermission(Path path, FsPermission permission) throws IOException {
              Files.setPosixFilePermissions(
                  pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
            }
          });
    }
  }
}
