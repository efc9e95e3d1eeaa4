package lab;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.apache.hadoop.io.Text;

/** Stands for code that keeps a core busy. It uses MD5, for which no processor has instructions. */
final class Digester {
  private final MessageDigest md5;

  Digester() {
    try {
      md5 = MessageDigest.getInstance("MD5");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  byte[] digest(Text text, int rounds) {
    byte[] digest = text.copyBytes();
    for (int i = 0; i < rounds; i++) {
      digest = md5.digest(digest);
    }
    return digest;
  }
}
