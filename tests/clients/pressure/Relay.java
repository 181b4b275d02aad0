import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import flagfall.client.Flagfall;
import flagfall.v1.Request;
import flagfall.v1.Response;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;

/** Relay BINARY FLAG...: puts each line of stdin to the Java client, and prints the outcome. */
public final class Relay {
  public static void main(String[] arguments) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    List<String> flags = List.of(arguments).subList(1, arguments.length);
    try (Flagfall client = new Flagfall(arguments[0], flags)) {
      for (String line; (line = input.readLine()) != null; ) {
        Request.Builder request = Request.newBuilder();
        JsonFormat.parser().merge(line, request);
        client
            .request(request.build())
            .thenApply(Relay::toJson)
            .exceptionally(Relay::toJson)
            .thenAccept(
                outcome -> {
                  outcome.addProperty("id", request.getId());
                  System.out.println(outcome);
                });
      }
    }
  }

  private static JsonObject toJson(Response response) {
    try {
      return JsonParser.parseString(JsonFormat.printer().print(response)).getAsJsonObject();
    } catch (InvalidProtocolBufferException failure) {
      return toJson(failure);
    }
  }

  private static JsonObject toJson(Throwable failure) {
    JsonObject outcome = new JsonObject();
    outcome.addProperty("failure", failure.toString());
    return outcome;
  }
}
