"""What both editions of AD&D share: creatures, their entries, gear and spells. No round is here."""
