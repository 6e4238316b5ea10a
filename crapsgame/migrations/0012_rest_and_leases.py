from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def review_tables_with_absent_players(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A table's deadline now includes the freeing of their seats."""
    tables = apps.get_model('crapsgame', 'Table').objects.using(schema_editor.connection.alias)
    tables.filter(kind__in=['house', 'private'], taken_seats__away=True).update(due_at=0)


class Migration(migrations.Migration):

    dependencies = [
        ('crapsgame', '0011_own_lessons'),
    ]

    operations = [
        migrations.AddField(
            model_name='table',
            name='resting',
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('strategy', '')), fields=['away', 'seen_at'], name='leases'),
        ),
        migrations.RunPython(review_tables_with_absent_players, migrations.RunPython.noop),
    ]
