package flagfall.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Finds the daemon that this jar carries. */
final class Binary {
  private static final Map<String, String> DAEMONS =
      Map.of(
          "Linux amd64", "linux-x86_64/flagfall",
          "Linux aarch64", "linux-aarch64/flagfall",
          "Mac aarch64", "macos-arm64/flagfall",
          "Windows amd64", "windows-x86_64/flagfall.exe");

  private static Path unpacked;

  private Binary() {}

  /** Or else the one on the PATH. Ask at each start, as a system may clear its temporary files. */
  static synchronized String path() throws IOException {
    if (unpacked != null && Files.isExecutable(unpacked)) return unpacked.toString();
    String system = System.getProperty("os.name").split(" ")[0];
    String name = DAEMONS.get(system + " " + System.getProperty("os.arch"));
    URL packed = name == null ? null : Binary.class.getResource("/flagfall/daemons/" + name);
    if (packed == null) return "flagfall";

    // Only this user can enter the folder, so nobody else can swap the file.
    Path folder = Files.createTempDirectory("flagfall-");
    Path file = folder.resolve(Path.of(name).getFileName());
    folder.toFile().deleteOnExit();
    file.toFile().deleteOnExit();
    try (InputStream bytes = packed.openStream()) {
      Files.copy(bytes, file);
    }
    file.toFile().setExecutable(true);
    unpacked = file;
    return file.toString();
  }
}
