// A small dungeon game: heroes walk, cast spells and trade.
package dungeon

import dev.netcode.field.Axis
import dev.netcode.field.MaxLength
import dev.netcode.field.OwnerOnly
import dev.netcode.field.Position
import dev.netcode.field.Press
import dev.netcode.field.Quantized
import dev.netcode.game.Game
import dev.netcode.game.Motor
import dev.netcode.game.Step
import dev.netcode.math.Vec2
import dev.netcode.server.GameServer
import dev.netcode.server.GameServerBuilder
import dev.netcode.server.Player

enum class Spell { FIRE, FROST, LIGHT }

enum class Item { POTION, ROPE }

sealed interface Action {
  data object Rest : Action

  @JvmRecord data class Walk(@Axis val stick: Vec2) : Action

  @JvmRecord data class Cast(@MaxLength(3) val spells: Set<Spell>, @Press val now: Boolean) : Action
}

@JvmRecord data class Controls(val action: Action)

sealed interface Stance {
  data object Ready : Stance

  @JvmRecord data class Recovering(val ticks: Int) : Stance
}

@JvmRecord
data class Hero(
    @Position @Quantized(step = 0.01) val position: Vec2 = Vec2.ZERO,
    val stance: Stance = Stance.Ready,
    @MaxLength(3) val practised: Set<Spell> = emptySet(),
    @MaxLength(4) val lastEffects: List<Effect> = emptyList(),
    @OwnerOnly @MaxLength(2) val bag: Map<Item, Int> = emptyMap(),
)

sealed interface Effect {
  data object Fizzle : Effect

  @JvmRecord data class Blast(@MaxLength(3) val spells: List<Spell>) : Effect
}

sealed interface Order {
  data object DropAll : Order

  @JvmRecord data class Take(@MaxLength(2) val items: Set<Item>) : Order
}

@JvmRecord data class Receipt(@MaxLength(2) val bag: Map<Item, Int>)

val GAME: Game<Controls> =
    Game.builder("dungeon", Controls::class.java)
        .entity(Hero::class.java) { Motor(::act) }
        .event(Effect::class.java)
        .message(Order::class.java)
        .message(Receipt::class.java)
        .build()

fun act(hero: Hero, controls: Controls, step: Step): Hero {
  val stance = hero.stance
  if (stance is Stance.Recovering) {
    return hero.copy(stance = if (stance.ticks > 1) Stance.Recovering(stance.ticks - 1) else Stance.Ready)
  }
  return when (val action = controls.action) {
    Action.Rest -> hero
    is Action.Walk -> hero.copy(position = hero.position + action.stick.limitedTo(1f) * (5 * step.dt()))
    is Action.Cast -> if (action.now) cast(hero, action.spells, step) else hero
  }
}

private fun cast(hero: Hero, spells: Set<Spell>, step: Step): Hero {
  val effect = if (spells.isEmpty()) Effect.Fizzle else Effect.Blast(spells.sorted())
  step.emit(effect)
  return hero.copy(
      stance = Stance.Recovering(20),
      practised = hero.practised + spells,
      lastEffects = (hero.lastEffects + effect).takeLast(4),
  )
}

fun server(): GameServerBuilder<Controls> =
    GameServer.builder(GAME)
        .onJoin { player -> player.spawn(Hero()) }
        .onMessage(Order::class.java) { player, order -> serve(player, order) }

private fun serve(player: Player, order: Order) {
  val hero = player.controlled(Hero::class.java) ?: return
  val before = hero.state().bag
  val bag =
      when (order) {
        Order.DropAll -> emptyMap()
        is Order.Take -> before + order.items.associateWith { (before[it] ?: 0) + 1 }
      }
  hero.set(hero.state().copy(bag = bag))
  player.send(Receipt(bag))
}
