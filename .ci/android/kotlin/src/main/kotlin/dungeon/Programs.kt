package dungeon

import dev.netcode.client.GameClient
import dev.netcode.udp.UdpClient
import dev.netcode.udp.UdpServer

object Server {
  @JvmStatic fun main(args: Array<String>) = server().build(UdpServer.bind(args[0].toInt())).run()
}

/** Casts a spell, so that sealed cases, enums and collections travel both ways. */
object Bot {
  @JvmStatic
  fun main(args: Array<String>) {
    GameClient.builder(GAME).build(UdpClient.connect("localhost", args[0].toInt())).use { client ->
      while (client.disconnect() == null) {
        client.update(Controls(Action.Cast(setOf(Spell.FROST), true)))
        val effects = client.controlled(Hero::class.java)?.authoritative()?.lastEffects
        if (effects?.lastOrNull() == Effect.Blast(listOf(Spell.FROST))) {
          println("The server agrees that I cast frost.")
          return
        }
        Thread.sleep(16)
      }
    }
  }
}
