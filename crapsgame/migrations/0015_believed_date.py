from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("crapsgame", "0014_folding_waits")]

    operations = [
        migrations.RenameField("casino", "folding_turn_at", "believed_date"),
        migrations.RenameField("casino", "folding_held_until", "date_doubted_until"),
    ]
