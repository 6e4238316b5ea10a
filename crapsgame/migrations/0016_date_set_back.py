from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("crapsgame", "0015_believed_date")]

    operations = [
        migrations.AddField(
            "casino", "date_set_back_from", models.DateTimeField(blank=True, null=True)
        ),
    ]
