import flagfall.client.Flagfall;
import flagfall.v1.Game;

public class Main {
  public static void main(String[] arguments) throws Exception {
    Game game = Game.newBuilder().setFen("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w").build();
    try (Flagfall sidecar = new Flagfall()) {
      System.out.println(sidecar.adjudicate(game).get().getResult());
    }
  }
}
