import django.db.models.deletion
from django.db import migrations, models

ADD_UP_RESULTS = """
    INSERT INTO crapsgame_total (player_id, table_id, results, net_cents, first_id, last_id)
    SELECT player_id, table_id, COUNT(*), SUM(net_cents), MIN(id), MAX(id)
    FROM crapsgame_playerresult GROUP BY player_id, table_id"""


class Migration(migrations.Migration):

    dependencies = [
        ('crapsgame', '0012_rest_and_leases'),
    ]

    operations = [
        migrations.CreateModel(
            name='Checkpoint',
            fields=[
                ('table', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='+', serialize=False, to='crapsgame.table')),
                ('until', models.DateTimeField(null=True)),
                ('transfer_id', models.PositiveBigIntegerField(default=0)),
                ('command_id', models.PositiveBigIntegerField(default=0)),
                ('engine', models.JSONField(default=dict)),
                ('replay_roll', models.PositiveBigIntegerField(default=1)),
                ('first_roll', models.PositiveBigIntegerField(default=1)),
                ('commitment', models.CharField(blank=True, max_length=64)),
                ('scripted', models.PositiveBigIntegerField(default=0)),
                ('real', models.PositiveBigIntegerField(default=0)),
                ('finished', models.BooleanField(default=False)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Opening',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('transfers', models.PositiveBigIntegerField(default=0)),
                ('felt_cents', models.BigIntegerField(default=0)),
                ('house_cents', models.BigIntegerField(default=0)),
                ('cage_cents', models.BigIntegerField(default=0)),
                ('results', models.PositiveBigIntegerField(default=0)),
                ('net_cents', models.BigIntegerField(default=0)),
                ('set_cents', models.BigIntegerField(default=0)),
                ('predicted_cents', models.FloatField(default=0)),
                ('replayed_cents', models.BigIntegerField(default=0)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='SavedTally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('results', models.PositiveBigIntegerField()),
                ('last_id', models.PositiveBigIntegerField()),
                ('data', models.TextField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Total',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('results', models.PositiveBigIntegerField()),
                ('net_cents', models.BigIntegerField()),
                ('first_id', models.PositiveBigIntegerField()),
                ('last_id', models.PositiveBigIntegerField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.AddField(
            model_name='casino',
            name='history_days',
            field=models.PositiveIntegerField(blank=True, null=True, verbose_name='detailed history is kept'),
        ),
        migrations.AddIndex(
            model_name='tableevent',
            index=models.Index(fields=['table', 'kind', 'number'], name='events_by_kind'),
        ),
        migrations.AddIndex(
            model_name='throw',
            index=models.Index(condition=models.Q(('source', 'scripted')), fields=['table'], name='set_dice'),
        ),
        migrations.AddField(
            model_name='opening',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='openings', to='crapsgame.player'),
        ),
        migrations.AddField(
            model_name='opening',
            name='table',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='crapsgame.table'),
        ),
        migrations.AddField(
            model_name='savedtally',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='crapsgame.player'),
        ),
        migrations.AddField(
            model_name='savedtally',
            name='table',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='crapsgame.table'),
        ),
        migrations.AddField(
            model_name='total',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='totals', to='crapsgame.player'),
        ),
        migrations.AddField(
            model_name='total',
            name='table',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='crapsgame.table'),
        ),
        migrations.AddConstraint(
            model_name='opening',
            constraint=models.UniqueConstraint(fields=('player', 'table'), name='one_opening_a_table'),
        ),
        migrations.AddConstraint(
            model_name='savedtally',
            constraint=models.UniqueConstraint(fields=('player', 'table'), name='one_tally_a_table'),
        ),
        migrations.AddConstraint(
            model_name='savedtally',
            constraint=models.UniqueConstraint(condition=models.Q(('table', None)), fields=('player',), name='one_tally_for_the_house'),
        ),
        migrations.AddConstraint(
            model_name='total',
            constraint=models.UniqueConstraint(fields=('player', 'table'), name='one_total_a_table'),
        ),
        migrations.RunSQL(ADD_UP_RESULTS, migrations.RunSQL.noop),
    ]
