pluginManagement { repositories { mavenCentral() } }

rootProject.name = "dungeon"
