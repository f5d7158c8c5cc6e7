package io.ladle.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.fixtures.s3.TestS3;
import io.ladle.storage.Location;
import io.ladle.storage.contract.Session;
import io.ladle.storage.contract.StoreContract;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class S3ContractTest extends StoreContract {
  private TestS3 s3;

  @BeforeEach
  void writeDataSource() throws IOException {
    s3 = TestS3.shared();
    s3.writeDataSource(dataSources, "lake");
  }

  @AfterEach
  void leavesNoMultipartUpload() {
    assertThat(s3.unfinishedUploads()).isEmpty();
  }

  @Override
  protected Location at(String name) throws IOException {
    return session.at(folder + "/" + name, "lake");
  }

  @Override
  protected void put(String name, byte[] content) {
    s3.put(folder + "/" + name, content);
  }

  @Override
  protected byte[] get(String name) throws IOException {
    return s3.get(folder + "/" + name);
  }

  @Override
  protected List<String> files() {
    return s3.list(folder + "/").stream().map(key -> key.substring(folder.length() + 1)).toList();
  }

  @Override
  protected boolean hasRealFolders() {
    return false;
  }

  @Test
  void starCrossesFoldersAndNothingElseIsSpecial() throws IOException {
    putAll("a/1.csv", "a/b/2.csv", "a/_tmp/3.csv", "a/b_$folder$", "[a]{b}.csv");
    put("a/empty/", new byte[0]);

    assertThat(Session.list(at("a*"), false)).containsExactly("a/1.csv", "a/b/2.csv");
    assertThat(Session.list(at("[a]{b}*"), false)).containsExactly("[a]{b}.csv");
  }

  @Test
  void takesEveryScheme() throws IOException {
    putAll("a.csv");

    for (String scheme : List.of("oss", "obs", "cos", "s3")) {
      String url = scheme + "://lake/" + folder + "/a.csv";
      assertThat(Session.stat(session.at(url, "lake")).orElseThrow()).hasToString(url);
    }
    assertThat(Session.read(session.at("/" + folder + "/a.csv", "lake")))
        .asString()
        .isEqualTo("a.csv");
  }
}
