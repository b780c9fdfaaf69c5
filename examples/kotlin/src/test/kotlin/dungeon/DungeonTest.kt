package dungeon

import dev.netcode.client.GameClient
import dev.netcode.field.Position
import dev.netcode.game.Game
import dev.netcode.math.Vec2
import dev.netcode.testkit.InputScript
import dev.netcode.testkit.Match
import dev.netcode.testkit.MatchAssertions.assertThat
import dev.netcode.testkit.MatchClient
import dev.netcode.testkit.motor.MotorCheck
import dev.netcode.testkit.network.Route
import dev.netcode.testkit.replay.Replay
import java.nio.file.Path
import java.time.Duration.ofMillis
import java.time.Duration.ofSeconds
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatThrownBy
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

class DungeonTest {
  data class Plain(@Position val position: Vec2)

  private val blast = Effect.Blast(listOf(Spell.FIRE, Spell.LIGHT))
  private val script =
      InputScript.builder(GAME)
          .hold(Controls(Action.Walk(Vec2(1f, 0f))), ofSeconds(1))
          .hold(Controls(Action.Cast(setOf(Spell.LIGHT, Spell.FIRE), now = true)), ofSeconds(1))
          .hold(Controls(Action.Rest), 5)
          .hold(Controls(Action.Cast(emptySet(), now = true)), ofSeconds(1))
          .build()

  @Test
  fun `the motor is pure`() {
    MotorCheck.of(GAME, Hero()).verify()
  }

  @Test
  fun `spells are predicted and reach an onlooker`() {
    val seen = mutableListOf<Effect>()
    val watching = GameClient.builder(GAME).onEvent(Effect::class.java) { seen += it.event() }
    Match.start(server(), 1).use { match ->
      val caster = match.join(Route.roundTrip(ofMillis(100)))
      val onlooker = match.join(watching, Route.LTE)
      match.run(ofSeconds(2))
      caster.play(script)
      match.run(ofSeconds(4))

      val hero = onlooker.game().find(heroOf(caster).id(), Hero::class.java)!!.rendered()
      assertThat(seen).containsExactly(blast, Effect.Fizzle)
      assertThat(hero.lastEffects).isEqualTo(seen)
      assertThat(hero.practised).isEqualTo(setOf(Spell.FIRE, Spell.LIGHT))
      assertThat(hero.stance).isSameAs(Stance.Ready)
      assertThat(caster).hasNoCorrections()
      assertThat(match).converges()
    }
  }

  @Test
  fun `orders change a bag that only its owner sees`() {
    val receipts = mutableListOf<Map<Item, Int>>()
    val shopping = GameClient.builder(GAME).onMessage(Receipt::class.java) { receipts += it.bag }
    Match.start(server(), 1).use { match ->
      val owner = match.join(shopping, Route.LTE)
      val onlooker = match.join(Route.LAN)
      match.run(ofSeconds(1))
      owner.game().send(Order.Take(setOf(Item.ROPE, Item.POTION)))
      owner.game().send(Order.DropAll)
      owner.game().send(Order.Take(setOf(Item.ROPE)))
      match.run(ofSeconds(1))

      val rope = mapOf(Item.ROPE to 1)
      assertThat(receipts).containsExactly(rope + (Item.POTION to 1), emptyMap(), rope)
      assertThat(heroOf(owner).simulated().bag).isEqualTo(rope)
      assertThat(onlooker.game().find(heroOf(owner).id(), Hero::class.java)!!.rendered().bag).isEmpty()
    }
  }

  @Test
  fun `a saved script plays and its recording replays`(@TempDir folder: Path) {
    script.save(folder.resolve("script"))
    val loaded = InputScript.load(GAME, folder.resolve("script"))
    assertThat(loaded.inputs()).isEqualTo(script.inputs())

    Match.start(server(), 1).use { match ->
      match.world().record(folder.resolve("match.rec"), Runnable::run)
      val caster = match.join(Route.LAN)
      match.run(ofSeconds(1))
      caster.play(loaded)
      match.run(ofSeconds(4))
    }
    Replay.open(GAME, folder.resolve("match.rec")).use { replay ->
      assertThat(replay.findDivergence()).isEmpty()
      replay.seek(replay.lastTick())
      assertThat(replay.entities(Hero::class.java).single().state().lastEffects)
          .containsExactly(blast, Effect.Fizzle)
    }
  }

  @Test
  fun `a plain data class is told to add JvmRecord`() {
    assertThatThrownBy { Game.builder("plain", Controls::class.java).entity(Plain::class.java).build() }
        .hasMessageContainingAll("Plain", "@JvmRecord")
  }

  private fun heroOf(client: MatchClient<Controls>) = client.game().controlled(Hero::class.java)!!
}
