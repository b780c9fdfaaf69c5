// .ci/check-android adds the game in examples/kotlin, and the snippet in docs/generator.md.
plugins {
  kotlin("jvm") version "2.4.21"
  application
}

repositories {
  mavenCentral()
  mavenLocal { content { includeGroup("dev.netcode") } }
}

dependencies {
  implementation("dev.netcode:netcode-transport-netty:0.1.0-SNAPSHOT")
  runtimeOnly("org.slf4j:slf4j-simple:2.0.20")
}

kotlin.compilerOptions.jvmTarget = org.jetbrains.kotlin.gradle.dsl.JvmTarget.JVM_17
tasks.compileJava { options.release = 17 }
application.mainClass = "dungeon.Server"

